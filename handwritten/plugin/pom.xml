<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ptahydb</groupId>
    <artifactId>parent</artifactId>
    <version>0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>plugin</artifactId>
  <description>The executable: bootstrap, negotiation and the RPC edge.</description>

  <dependencies>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>database</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-inprocess</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
