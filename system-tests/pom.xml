<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>reprise-system-tests</artifactId>
  <description>Tests of the packaged jars, used as a user would.</description>

  <dependencies>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-agent</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-emulator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-demo-apps</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.crac</groupId>
      <artifactId>crac</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <project.root>${maven.multiModuleProjectDirectory}</project.root>
            <junit.jupiter.execution.parallel.enabled>true</junit.jupiter.execution.parallel.enabled>
            <junit.jupiter.execution.parallel.mode.default>concurrent</junit.jupiter.execution.parallel.mode.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
