package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.Identities;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.HCLSourceAttribute;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.HCLSourceBlock.Site;
import ptahydb.wire.SourceBlock;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceFragment;

/** Blocks as the manual shows them, sent as Ptah sends them. Those below the top are of table t. */
class HclBlocksTest {
  private static final Negotiated HOST = Exports.OF_NEWEST.negotiated();

  /** Decodes blocks such as {@code topic app a { key=value consumer c { } }}, one for each line. */
  private static List<String> decode(String... blocks) {
    var document =
        SourceDocument.newBuilder().setFile("schema.hcl").setFormat(SourceDocument.Format.HCL);
    document
        .addBindingsBuilder()
        .setId("t")
        .setObject(Identities.reference(Subject.table(SchemePath.of("t")), ""));
    for (String text : blocks) {
      int line = document.getFragmentsCount() + 1;
      var fragment = fragment(block(new ArrayDeque<>(List.of(text.strip().split(" +")))).build());
      fragment.setId("f" + line).getSpanBuilder().getStartBuilder().setLine(line).setColumn(3);
      document.addFragments(fragment);
    }
    var request = DecodeSourceRequest.newBuilder().setEngine("ydb").addDocuments(document).build();
    return SourceRpc.decode(request, HOST).getDocuments(0).getFragmentsList().stream()
        .flatMap(fragment -> fragment.getValuesList().stream())
        .map(value -> value.getValue().getValue())
        .map(e ->
            Identities.subject(e.getOwner()).path()
                + " "
                + e.getPayload().toStringUtf8().replace("\"", ""))
        .toList();
  }

  private static SourceBlock.Builder block(Deque<String> words) {
    var block = SourceBlock.newBuilder().setType(words.pop());
    for (String word = words.pop(); !word.equals("{"); word = words.pop()) {
      block.addLabelsBuilder().setValue(word);
    }
    while (!words.element().equals("}")) {
      if (words.element().contains("=")) {
        String[] sides = words.pop().split("=", 2);
        block
            .getAttributesBuilder()
            .addEntriesBuilder()
            .setKey(sides[0])
            .getValueBuilder()
            .setText(sides[1]);
      } else {
        block.addChildren(block(words));
      }
    }
    words.pop();
    return block;
  }

  private static SourceFragment.Builder fragment(SourceBlock block) {
    HCLSourceBlock claim =
        HOST.engine().getHclSource().getBlocksList().stream()
            .filter(one -> one.getType().equals(block.getType()))
            .findAny()
            .orElseThrow();
    requireClaimed(block, claim.getAttributesList());
    for (SourceBlock child : block.getChildrenList()) {
      requireClaimed(
          child,
          claim.getChildrenList().stream()
              .filter(one -> one.getType().equals(child.getType()))
              .findAny()
              .orElseThrow()
              .getAttributesList());
    }
    var fragment =
        SourceFragment.newBuilder()
            .setHclBlock(claim)
            .setSelector(claim.getSelector())
            .setBindingId(claim.getSite() == Site.TOP_LEVEL ? "" : "t");
    if (claim.getSite() == Site.TOP_LEVEL || claim.getSite() == Site.IN_TABLE) {
      return fragment.setBlock(block);
    }
    if (claim.getSite() == Site.INDEX_ATTRIBUTES) {
      fragment.setSubject(Identities.reference(Subject.index(SchemePath.of("t"), "i"), ""));
    }
    fragment.getValueBuilder().setMapping(block.getAttributes());
    return fragment;
  }

  private static void requireClaimed(SourceBlock block, List<HCLSourceAttribute> attributes) {
    block
        .getAttributes()
        .getEntriesList()
        .forEach(entry ->
            assertThat(attributes)
                .extracting(HCLSourceAttribute::getName)
                .contains(entry.getKey()));
  }

  @Test
  void objectsAreNamedByTheirLabels() {
    assertThat(
            decode(
                "coordination_node app limits { self_check_period=PT2S read_consistency_mode=STRICT }",
                "topic events { min_active_partitions=2 consumer b { important=true } consumer a { } }"))
        .containsExactly(
            "app/limits {self_check_period:PT2S,read_consistency_mode:strict}",
            "events {min_active_partitions:2,consumers:[{name:b,important:true},{name:a}]}");
  }

  @Test
  void theBlocksOfATableMakeOneValueOfEachModel() {
    assertThat(
            decode(
                "column_family { name=cold compression=lz4 fields=body }",
                "ydb { key_bloom_filter=ENABLED row_deletion_column=at row_deletion_interval=P30D }",
                "index { }",
                "changefeed { name=feed mode=NEW_IMAGE format=JSON consumer c { } }",
                "column_family { name=hot }"))
        .containsExactly(
            "t {column_families:[{name:cold,compression:lz4,fields:[body]},{name:hot}]}",
            "t {key_bloom_filter:ENABLED,row_deletion_column:at,row_deletion_interval:P30D}",
            "t {changefeeds:[{name:feed,mode:new_image,format:json,consumers:[{name:c}]}]}");
  }

  @Test
  void columnsAndOptionsAreBlocksOfTheirOwn() {
    assertThat(
            decode(
                "external_table e { data_source=s location=/ column id { type=Int64 not_null=true } option format { value=csv } }"))
        .containsExactly(
            "e {data_source:s,location:/,columns:[{name:id,type:Int64,not_null:true}],options:{FORMAT:csv}}");
  }

  @Test
  void tiersStandBesideTheirTtl() {
    assertThat(
            decode(
                "column_store { tier { interval=P1D external_source=/db/cold } ttl { column=at } tier { interval=P7D } }"))
        .containsExactly(
            "t {store:column,ttl:{column:at,tiers:[{interval:P1D,external_source:/db/cold},{interval:P7D}]}}");
    assertThat(decode("column_store { }")).containsExactly("t {store:column}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          topic a { }; topic a { }                             | schema.hcl:2:3: topic "a" is declared twice
          topic a { retention_period=hunter2 }                 | schema.hcl:1:3: topic "a": invalid retention_period: takes an ISO 8601 duration
          coordination_node ptah_locks { }                     | Ptah keeps its locks there
          coordination_node t { }                              | take the same path
          secret s { value_env=hunter2 }                       | PTAH_SECRET_
          external_data_source s { option user { } }           | option takes a name and a value
          resource_pool app p { }                              | resource pool
          column_family { compression=lz4 }                    | name is required
          column_family { name=a }; column_family { name=a }   | "a" is declared twice
          column_store { }; column_store { }                   | stated twice
          column_store { tier { interval=P1D } }               | a tier block needs a ttl block beside it
          ydb { row_deletion_column=at }                       | a TTL needs both
          index { auto_partitioning_by_load=true }             | takes ENABLED or DISABLED
          index { levels=2 }                                   | that is for a vector, full-text or local index
          """)
  void aRefusalNamesItsPlaceAndNeverAValue(String blocks, String expected) {
    assertThatThrownBy(() -> decode(blocks.split(";")))
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hunter2");
  }
}
