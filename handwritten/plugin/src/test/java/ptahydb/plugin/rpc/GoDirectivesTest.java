package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.generated.DescribeTables;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SourceDocument;

/** Directives as the host sends them: the claim, and the attributes as text. */
class GoDirectivesTest {
  /** Decodes lines such as {@code topic name=a}, and gives each value's owner and payload. */
  private static List<String> decode(String... directives) {
    var document = SourceDocument.newBuilder().setId("d").setFile("schema.go");
    document
        .addBindingsBuilder()
        .setId("t")
        .getObjectBuilder()
        .setEngine("ydb")
        .setKind("table")
        .setName("items");
    for (String directive : directives) {
      List<String> words = List.of(directive.strip().split(" "));
      GoSourceDirective claim =
          DescribeTables.GO_DIRECTIVES.stream()
              .filter(
                  candidate -> candidate.getDirective().equals("ptah:schema:" + words.getFirst()))
              .findAny()
              .orElseThrow();
      int line = document.getFragmentsCount() + 1;
      var fragment =
          document
              .addFragmentsBuilder()
              .setId("f" + line)
              .setGoDirective(claim)
              .setSelector(claim.getSelector())
              .setBindingId("t");
      fragment.getSpanBuilder().getStartBuilder().setLine(line);
      var attributes = fragment.getValueBuilder().getMappingBuilder();
      for (String attribute : words.subList(1, words.size())) {
        String[] pair = attribute.split("=", 2);
        assertThat(claim.getAttributesList()).contains(pair[0]);
        attributes.addEntriesBuilder().setKey(pair[0]).getValueBuilder().setText(pair[1]);
      }
    }
    var request = DecodeSourceRequest.newBuilder().setEngine("ydb").addDocuments(document).build();
    return Served.PROVIDER.decodeSource(request).getDocuments(0).getFragmentsList().stream()
        .flatMap(fragment -> fragment.getValuesList().stream())
        .map(value -> value.getValue().getValue())
        .map(e ->
            e.getOwner().getSchema()
                + "/"
                + e.getOwner().getName()
                + " "
                + e.getPayload().toStringUtf8().replace("\"", ""))
        .toList();
  }

  @Test
  void consumersJoinTheirTopicWhereverTheyStand() {
    assertThat(
            decode(
                "topic:consumer name=b topic=events schema=app important=true",
                "topic name=events schema=app retention_period=PT36H supported_codecs=RAW,gzip",
                "topic:consumer name=a topic=events schema=app"))
        .containsExactly(
            "app/events {retention_period:P1DT12H,supported_codecs:[raw,gzip],consumers:[{name:b,important:true},{name:a}]}");
  }

  @Test
  void optionsAreOneTextAndAPoolHasNoDirectory() {
    assertThat(
            decode(
                "externaldatasource name=s source_type=Ydb auth_method=NONE options=use_tls=true;A=\\;",
                "resourcepool name=items resource_weight=2.50"))
        .containsExactly(
            "/s {source_type:Ydb,auth_method:NONE,options:{A:;,USE_TLS:true}}",
            "/items {resource_weight:2.5}");
  }

  @Test
  void aConsumerJoinsItsChangefeedWhereverItStands() {
    assertThat(
            decode(
                "changefeed:consumer name=b changefeed=feed important=true",
                "changefeed name=feed mode=UPDATES format=JSON",
                "changefeed:consumer name=a changefeed=feed table=items"))
        .containsExactly(
            "/items {changefeeds:[{name:feed,mode:updates,format:json,consumers:[{name:b,important:true},{name:a}]}]}");
  }

  @Test
  void itemsJoinTheirReplicationInTheirOrder() {
    assertThat(
            decode(
                "async_replication:item replication=m schema=r source=b target=y",
                "async_replication name=m schema=/r/ connection_string=grpc://h:1/?database=/d",
                "async_replication:item replication=m schema=r source=/d/a target=x"))
        .containsExactly(
            "r/m {connection_string:grpc://h:1/?database=/d,items:[{source:b,target:y},{source:/d/a,target:x}]}");
  }

  @Test
  void nodesAndTableSettingsUseTheKeysOfYaml() {
    assertThat(
            decode(
                "coordinationnode name=limits self_check_period=PT2S",
                "table key_bloom_filter=enabled platform.ydb.row_deletion_column=at platform.ydb.row_deletion_interval=P5W"))
        .containsExactly(
            "/limits {self_check_period:PT2S}",
            "/items {key_bloom_filter:ENABLED,row_deletion_column:at,row_deletion_interval:P35D}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          topic schema=app                                        | schema.go:1: ptah:schema:topic needs the attribute "name"
          topic name=a; topic name=a                              | schema.go:2: topic "a" is declared twice
          topic:consumer name=c topic=a                           | does not declare topic "a"
          topic name=a; topic:consumer topic=a                    | name is required
          topic name=a; topic:consumer name=c topic=a; topic:consumer name=c topic=a | schema.go:3: topic "a": "c" is declared twice
          topic name=a retention_period=hunter2                   | invalid retention_period: takes an ISO 8601 duration
          changefeed:consumer name=c changefeed=feed              | declares no "feed" among its changefeeds
          changefeed name=f mode=updates format=debezium_json     | in every mode but UPDATES
          async_replication name=m                                | connection_string is required
          async_replication name=m connection_string=grpc://me:hunter2@h:1/?database=/d | and no credential
          async_replication name=m connection_string=grpc://h:1/d | invalid connection_string
          async_replication name=m connection_string=grpc://h:1/?database=/d commit_interval=PT1S | needs consistency_level global
          async_replication name=m connection_string=grpc://h:1/?database=/d user=me | go together
          transfer name=t source=a target=/local/b using=x        | invalid target
          transfer name=t source=a target=b using=x token_secret_name=s | needs a connection_string
          coordinationnode name=ptah_locks                        | Ptah keeps its locks there
          coordinationnode name=items                             | take the same path
          coordinationnode name=n schema=../other                 | ".." is no name YDB takes
          secret name=s value=hunter2                             | secret "s": unknown key "value"
          """)
  void aRefusalNamesItsPlaceAndNeverAValue(String directives, String expected) {
    assertThatThrownBy(() -> decode(directives.split(";")))
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hunter2");
  }
}
