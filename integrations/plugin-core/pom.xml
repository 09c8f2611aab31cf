<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fika</groupId>
    <artifactId>fika-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>fika-plugin-core</artifactId>
  <name>fika-api-finder: what its plugins share</name>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
