<?xml version="1.0" encoding="UTF-8"?>
<!-- The plugins for Maven and Gradle, and the executables that they fetch. scripts/install-plugins builds this. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>fika</groupId>
  <artifactId>fika-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>fika-api-finder for build tools</name>
  <description>Finds the calls into dependencies that Java tests never run</description>
  <licenses>
    <license>
      <name>MIT</name>
      <url>https://opensource.org/license/mit</url>
    </license>
  </licenses>

  <modules>
    <module>executable</module>
    <module>plugin-core</module>
    <module>maven-plugin</module>
    <module>gradle-plugin</module>
    <module>gradle-marker</module>
  </modules>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2000-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <build>
    <defaultGoal>install</defaultGoal>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.4</version></plugin>
        <plugin><artifactId>maven-deploy-plugin</artifactId><version>3.1.4</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <proc>none</proc>
            <compilerArgs>
              <!-- From JDK 20 on, the `options` lint warns that release 8 is old. -->
              <arg>-Xlint:all,-options</arg>
              <arg>-Werror</arg>
            </compilerArgs>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- What a public repository asks for. README.md has the steps. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.6.2</version>
            <executions>
              <execution>
                <id>publisher</id>
                <goals><goal>enforce</goal></goals>
                <configuration>
                  <rules>
                    <requireProperty><property>project.url</property></requireProperty>
                    <requireProperty><property>project.scm.url</property></requireProperty>
                    <requireProperty><property>project.developers[0].name</property></requireProperty>
                    <requireFilesExist>
                      <files>
                        <file>${executables}/linux-x86_64</file>
                        <file>${executables}/linux-arm64</file>
                        <file>${executables}/macos-x86_64</file>
                        <file>${executables}/macos-arm64</file>
                        <file>${executables}/windows-x86_64</file>
                      </files>
                    </requireFilesExist>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions><execution><goals><goal>jar-no-fork</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.10.1</version>
            <configuration><doclint>all,-missing</doclint></configuration>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.7</version>
            <executions><execution><goals><goal>sign</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
