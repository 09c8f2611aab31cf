<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fika</groupId>
    <artifactId>fika-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>fika-gradle-plugin</artifactId>
  <name>fika-api-finder for Gradle</name>

  <dependencies>
    <dependency>
      <groupId>${project.groupId}</groupId>
      <artifactId>fika-plugin-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- That of the oldest Gradle which the plugin supports. Gradle itself publishes none to Maven Central. -->
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <version>7.6</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.codehaus.groovy</groupId>
      <artifactId>groovy</artifactId>
      <version>3.0.13</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>../../share</directory>
        <includes><include>fika-classpath.init.gradle</include></includes>
        <targetPath>fika/gradle</targetPath>
      </resource>
    </resources>
  </build>
</project>
