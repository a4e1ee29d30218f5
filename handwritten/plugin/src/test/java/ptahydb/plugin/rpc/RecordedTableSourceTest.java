package ptahydb.plugin.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static ptahydb.plugin.rpc.Recordings.at;
import static ptahydb.plugin.rpc.Recordings.plain;
import static ptahydb.plugin.rpc.Recordings.shared;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.DescribeTables;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Json;
import ptahydb.plugin.wire.DeclaredTables;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.Envelope;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceFragment;

/**
 * Go directives of tables, which the workbench cannot send, against Ptah's own engine's answers.
 */
class RecordedTableSourceTest {
  private static final Map<String, Boolean> CAPABILITIES =
      ReleaseLines.defaults(ReleaseLines.newest()).stated();

  @TestFactory
  Stream<DynamicTest> givesTheRecordedAnswer() throws IOException {
    return Files.readAllLines(shared("recorded/table-source.jsonl")).stream()
        .map(line -> plain(Json.read(line.getBytes(UTF_8))))
        .filter(recorded -> at(recorded, "input", "format").equals("annotations"))
        .map(recorded ->
            dynamicTest(
                (String) at(recorded, "name"),
                () -> check(at(recorded, "input"), at(recorded, "expect"))));
  }

  private static void check(Object input, Object expect) {
    SourceDocument document = annotations(input);
    if (at(expect, "accepted").equals(false)) {
      assertThatThrownBy(() -> decode(document)).hasMessageContaining("invalid compression");
    } else if (at(expect, "refused_later").equals(true)) {
      assertThatThrownBy(() -> compile(decode(document)))
          .hasMessageContaining("column table takes no row-table");
    } else {
      List<Envelope> facets = decode(document);
      for (Object table : list(expect, "tables")) {
        assertThat(Recordings.facets((String) at(table, "name"), facets))
            .isEqualTo(at(table, "facets"));
      }
    }
  }

  private static List<?> list(Object json, String key) {
    return (List<?>) at(json, key);
  }

  private static void bind(SourceDocument.Builder document, String id, String schema, String name) {
    document
        .addBindingsBuilder()
        .setId(id)
        .setObject(Identities.reference(Subject.table(new SchemePath(schema, name)), ""));
  }

  private static SourceFragment.Builder fragment(SourceDocument.Builder document, String binding) {
    String id = "f" + document.getFragmentsCount();
    return document.addFragmentsBuilder().setId(id).setBindingId(binding);
  }

  /** The host binds a directive to the table that it names, or else to its struct's. */
  private static SourceDocument annotations(Object input) {
    var document = SourceDocument.newBuilder().setId("d");
    Map<Object, String> bindings = new HashMap<>();
    for (Object table : list(input, "tables")) {
      String struct = (String) at(table, "struct");
      bind(document, struct, (String) at(table, "schema"), (String) at(table, "name"));
      bindings.put(at(table, "schema") + "." + at(table, "name"), struct);
    }
    for (Object directive : list(input, "declarations")) {
      GoSourceDirective claim =
          DescribeTables.GO_DIRECTIVES.stream()
              .filter(it -> it.getDirective().equals(at(directive, "directive")))
              .findAny()
              .orElseThrow();
      var attributes =
          fragment(
                  document,
                  bindings.getOrDefault(
                      at(directive, "attributes", "table"), (String) at(directive, "struct")))
              .setGoDirective(claim)
              .setSelector(claim.getSelector())
              .getValueBuilder()
              .getMappingBuilder();
      ((Map<?, ?>) at(directive, "attributes"))
          .forEach((key, value) -> {
            assertThat(claim.getAttributesList()).contains((String) key);
            attributes
                .addEntriesBuilder()
                .setKey((String) key)
                .getValueBuilder()
                .setText((String) value);
          });
    }
    return document.build();
  }

  private static List<Envelope> decode(SourceDocument document) {
    var request = DecodeSourceRequest.newBuilder().setEngine("ydb").addDocuments(document).build();
    return Served.PROVIDER.decodeSource(request).getDocuments(0).getFragmentsList().stream()
        .flatMap(fragment -> fragment.getValuesList().stream())
        .map(value -> value.getValue().getValue())
        .toList();
  }

  /** The recordings leave the columns out, so any key serves. */
  private static void compile(List<Envelope> facets) {
    var table = DeclaredTable.newBuilder().setName("items");
    table.addColumnsBuilder().setName("id").setType("Uint64").setPrimary(true);
    for (Envelope facet : facets) {
      table
          .getFeaturesBuilder()
          .getFacetsBuilder()
          .addRecordsBuilder()
          .setKind(facet.getKind())
          .setSubject(Identities.identity(Identities.subject(facet.getOwner())))
          .setValue(Envelopes.receipt("v", facet, Representation.DESIRED));
    }
    DeclaredTables.compile(table.build(), new Capabilities(CAPABILITIES));
  }
}
