<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ptahydb</groupId>
    <artifactId>parent</artifactId>
    <version>0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>tests</artifactId>
  <description>Tests of the packaged executable, the corpus and the live suite.</description>

  <dependencies>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>recorder</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>sandbox</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- With the optimizing compiler on: without it, each launch's checksum takes ten times as long. -->
          <argLine>-XX:+UseSerialGC --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
