<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ptahydb</groupId>
    <artifactId>parent</artifactId>
    <version>0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>generated</artifactId>
  <description>The Java that the build writes from spec/.</description>

  <dependencies>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>kernel</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>proto</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ptahydb</groupId>
      <artifactId>codegen</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <properties>
    <spec.sources>${project.build.directory}/generated-sources/spec</spec.sources>
    <spec.tests>${project.build.directory}/generated-test-sources/spec</spec.tests>
    <!-- -Dspec.update rewrites the committed products instead of failing on their drift. -->
    <spec.update>false</spec.update>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>ptahydb.codegen.Generator</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${maven.multiModuleProjectDirectory}</argument>
                <argument>${spec.sources}</argument>
                <argument>${spec.tests}</argument>
                <argument>${spec.update}</argument>
              </arguments>
              <sourceRoot>${spec.sources}</sourceRoot>
              <testSourceRoot>${spec.tests}</testSourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
