<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fika</groupId>
    <artifactId>fika-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <!-- Gradle finds a plugin by this name, which it makes of the id. -->
  <groupId>fika.api-finder</groupId>
  <artifactId>fika.api-finder.gradle.plugin</artifactId>
  <packaging>pom</packaging>
  <name>fika-api-finder for Gradle: the marker</name>

  <dependencies>
    <dependency>
      <groupId>${project.parent.groupId}</groupId>
      <artifactId>fika-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
