package ptahydb.workbench.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.Engine;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceEntry;
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceValue;
import ptahydb.workbench.Texts;

class YamlTablesTest {

  private static final Engine ENGINE =
      Texts.parse(
          Engine.class,
          """
          id:'ydb'
          yaml_source_keys{scope:DOCUMENT key:'topics'}
          yaml_source_keys{scope:TABLE key:'bloom'}
          yaml_source_keys{scope:TABLE key:'platform.ydb'}
          yaml_source_keys{scope:INDEX key:'replicas' inherited:'type'}
          index_kinds{types:'full text' selector:'search'}
          """);

  private static final String SCHEMA =
      """
      # Заказы 🛒
      tables:
        orders:
          schema: shop
          primary_key: id, day
          bloom: "да 🛒"
          platform: {ydb: {ttl: day}, spanner: {ttl: other}}
          columns:
            id: &key {type: Int64, not_null: true}
            day: {<<: *key, type: Date}
            price: {type: Double, default: 1.50, unique: true}
            note: {type: Utf8, default: ""}
          indexes:
            by_note: {fields: [note], include: [price], type: async, replicas: 3}
      indexes:
        by_day: {table: shop.orders, columns: day}
      topics:
        events: {}
      """;

  private record Loaded(List<DeclaredTable> tables, SourceDocument document) {}

  @Test
  void ptahsKeysBecomeACommonTable() {
    assertThat(load(SCHEMA).tables())
        .containsExactly(
            Texts.parse(
                DeclaredTable.class,
                """
                schema:'shop' name:'orders' primary_key:['id','day']
                columns{name:'id' type:'Int64'}
                columns{name:'day' type:'Date'}
                columns{name:'price' type:'Double' nullable:true unique:true
                        default_set:true default_value:'1.50'}
                columns{name:'note' type:'Utf8' nullable:true default_set:true}
                indexes{name:'by_note' fields:'note' include_columns:'price' type:'async'}
                indexes{name:'by_day' fields:'day' table_name:'shop.orders'}
                """));
  }

  @Test
  void eachClaimedKeyIsAFragment() {
    SourceDocument document = load(SCHEMA).document();

    assertThat(document.getFragmentsList())
        .map(one ->
            String.join(
                "|", one.getYamlKey().getKey(), one.getBindingId(), one.getSubject().getName()))
        .containsExactly(
            "bloom|orders|", "platform.ydb|orders|", "replicas|orders|by_note", "topics||");
    assertThat(document.getFragments(2).getInheritedAttributes().getEntries(0).getValue().getText())
        .isEqualTo("async");
  }

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "false,true", "true,true"})
  void spansCountTheBytesOfTheFileAsItWasSaved(boolean mark, boolean crlf) {
    String saved = (mark ? "\uFEFF" : "") + (crlf ? SCHEMA.replace("\n", "\r\n") : SCHEMA);
    ByteString bytes = ByteString.copyFromUtf8(saved);
    Loaded loaded = load(saved);
    SourceSpan span = loaded.document().getFragments(0).getSpan();

    assertThat(loaded.tables()).isEqualTo(load(SCHEMA).tables());
    assertThat(loaded.document().getByteLength()).isEqualTo(bytes.size());
    assertThat(
            bytes
                .substring(
                    (int) span.getStart().getByteOffset(), (int) span.getEnd().getByteOffset())
                .toStringUtf8())
        .isEqualTo("\"да 🛒\"");
    assertThat(
            List.of(
                span.getStart().getLine(), span.getStart().getColumn(), span.getEnd().getColumn()))
        .containsExactly(6, 12, 23);
  }

  @Test
  void anIndexOfAClaimedTypeIsOneFragmentAndNoCommonIndex() {
    Loaded loaded =
        load(
            "tables: {t: {indexes: {i: {replicas: 3, ops: o, fields: 'a, b', type: FULL  Text}}}}");

    assertThat(loaded.tables().getFirst().getIndexesList()).isEmpty();
    assertThat(loaded.document().getFragmentsList())
        .singleElement()
        .satisfies(fragment -> {
          assertThat(fragment.getSelector()).isEqualTo("search");
          assertThat(fragment.getSubject().getName()).isEqualTo("i");
          assertThat(fragment.getInheritedAttributes().getEntriesList())
              .extracting(SourceEntry::getKey)
              .containsExactly("type", "columns", "ops");
          assertThat(fragment.getValue().getMapping().getEntriesList())
              .extracting(SourceEntry::getKey)
              .containsExactly("replicas");
        });
  }

  @Test
  void aByteOrderMarkCountsInTheFirstLinesColumns() {
    assertThat(load("\uFEFFtopics: 1").document().getFragments(0).getSpan().getStart().getColumn())
        .isEqualTo(12);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "3 | number:'3'",
        "'3' | text:'3'",
        "18446744073709551616 | number:'18446744073709551616'",
        "1.50 | number:'1.50'",
        "0x10 | number:'16'",
        "+7 | number:'7'",
        "True | boolean:true",
        "on | text:'on'",
        "~ | null{}",
        "${HOME} | text:'${HOME}'",
        "'2026-01-01' | text:'2026-01-01'",
        "[] | sequence{}",
        "{} | mapping{}",
      })
  void aScalarKeepsItsTypeAndItsExactText(String written, String expected) {
    assertThat(
            load("topics: " + written).document().getFragments(0).getValue().toBuilder()
                .clearSpan()
                .build())
        .isEqualTo(Texts.parse(SourceValue.class, expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "tabels: {} | s.yaml:1:1: unknown key tabels of the schema",
        "triggers: {} | the workbench does not load triggers",
        "tables: [] | s.yaml:1:9: tables must be a mapping",
        "tables: {a: {}, a: {}} | s.yaml:1:17: the key a is written twice",
        "tables: {t: {columns: {c: {typ: Utf8}}}} | the column c needs a type",
        "tables: {t: {columns: {c: {type: Utf8, primary: 1}}}} | primary must be true or false",
        "tables: {t: {columns: {c: {type: [a]}}}} | type must be a single value",
        "tables: {t: {columns: {c: {type: a}}, fields: {c: {type: a}}}} | a name of its own",
        "tables: {t: {columns: {c: {type: a, platform: {ydb: {typ: b}}}}}} | unknown key typ",
        "tables: {t: {indexes: {i: {}}}} | the index i needs fields",
        "tables: {t: {indexes: {i: {fields: a, type: full text, where: a}}}} | no condition",
        "tables: {t: {constraints: {k: {type: unique}}}} | with columns",
        "indexes: {i: {fields: a}} | needs a table key",
        "topics: {a: 2026-01-01T00:00:00Z} | quote it",
        "topics: {1: a} | the key 1 must be text",
        "topics: .inf | not a finite number",
        "topics: !x a | the tag !x",
        "topics: &a [*a] | with its aliases expanded",
        "tables: {a | not valid YAML",
        "`# nothing yet` | s.yaml is empty",
        "`--- # nothing yet` | s.yaml is empty",
      })
  void badInputNamesItsPlaceAndCause(String text, String error) {
    assertThatThrownBy(() -> load(text)).hasMessageContaining(error);
  }

  @Test
  void extremeNestingIsAnErrorAndNotACrash() {
    assertThatThrownBy(() -> load("topics:\n" + "- ".repeat(50_000) + "x"))
        .hasMessageContaining("nested at most 128 levels deep");
  }

  private static Loaded load(String text) {
    YamlFile file = new YamlFile(Path.of("s.yaml"), text);
    YamlClaims claims = new YamlClaims(ENGINE, file);
    List<DeclaredTable> tables =
        YamlTables.read(new YamlEntry(file, "a schema", file.root()), claims);
    return new Loaded(tables, claims.document());
  }
}
