<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>reprise-gpu</artifactId>
  <description>Intercepts JCuda, owns the device address space, and drains and fills device memory.</description>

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
      <artifactId>reprise-cuda</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-replay</artifactId>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-dep</artifactId>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-emulator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- It is only an agent of the JVMs that tests start. -->
          <classpathDependencyExcludes>dev.reprise:reprise-emulator</classpathDependencyExcludes>
          <systemPropertyVariables>
            <emulator.jar>${project.basedir}/../emulator/target/reprise-emulator.jar</emulator.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
