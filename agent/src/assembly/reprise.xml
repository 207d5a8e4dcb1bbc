<?xml version="1.0" encoding="UTF-8"?>
<!-- The JVM puts this jar on the program's class path, so all but the launcher is under private/, out of its sight. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>reprise</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>dev/reprise/launcher/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>private</outputDirectory>
      <excludes>
        <exclude>dev/reprise/launcher/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <!-- Shared with whatever provides the driver from the class path. -->
    <dependencySet>
      <outputDirectory/>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.reprise:reprise-cuda</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>dev/**</include>
        </includes>
      </unpackOptions>
    </dependencySet>
    <dependencySet>
      <outputDirectory>private</outputDirectory>
      <outputFileNameMapping>hooks.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.reprise:reprise-hooks</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>private</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.reprise:reprise-cuda</exclude>
        <exclude>dev.reprise:reprise-hooks</exclude>
        <exclude>org.apache.hadoop:hadoop-common</exclude>
      </excludes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>module-info.class</exclude>
          <exclude>META-INF/MANIFEST.MF</exclude>
          <exclude>META-INF/maven/**</exclude>
          <exclude>META-INF/versions/**</exclude>
          <!-- Native code for systems on which CUDA does not run. -->
          <exclude>%regex[com/sun/jna/(?!linux-x86-64|linux-aarch64)[^/]+/.*jnidispatch.*]</exclude>
          <exclude>%regex[net/jpountz/util/(?!linux/amd64|linux/aarch64).+/.*lz4-java.*]</exclude>
          <!-- Reprise uses Byte Buddy's ASM layer alone. -->
          <exclude>%regex[net/bytebuddy/(?!utility/|ClassFileVersion)[^/]+/.*]</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
    <dependencySet>
      <outputDirectory>private</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.apache.hadoop:hadoop-common</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>org/apache/hadoop/io/erasurecode/rawcoder/util/*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
