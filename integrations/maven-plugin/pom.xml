<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fika</groupId>
    <artifactId>fika-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>fika-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>fika-api-finder for Maven</name>

  <prerequisites><maven>3.6.3</maven></prerequisites>

  <dependencies>
    <dependency>
      <groupId>${project.groupId}</groupId>
      <artifactId>fika-plugin-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.9.11</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.15.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The extension's code describes the modules. Its index of components is left out, so it runs only when called. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals><goal>add-source</goal></goals>
            <configuration><sources><source>../maven/src/main/java</source></sources></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.15.1</version>
        <configuration>
          <goalPrefix>fika</goalPrefix>
          <extractors><extractor>java-annotations</extractor></extractors>
          <mojoDependencies><mojoDependency>none:none</mojoDependency></mojoDependencies>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
