<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ptahydb</groupId>
    <artifactId>parent</artifactId>
    <version>0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>bench</artifactId>
  <description>Benchmarks of the packaged executable.</description>

  <dependencies>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>recorder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>sandbox</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
