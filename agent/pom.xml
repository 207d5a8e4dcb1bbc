<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>reprise-agent</artifactId>
  <description>Entry points, options, triggers, and the order of steps in a checkpoint and a restore.</description>

  <dependencies>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-seam</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-hooks</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-gpu</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-cli</groupId>
      <artifactId>commons-cli</artifactId>
    </dependency>
  </dependencies>
</project>
