package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ptahydb.engine.Families;
import ptahydb.engine.ReleaseLines;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.source.yql.SchemaReader;
import ptahydb.engine.source.yql.YqlSchema;
import ptahydb.engine.table.Facets;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.TableCompiler;
import ptahydb.engine.table.TableRules;
import ptahydb.generated.Capability;
import ptahydb.generated.ColumnProperties;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.plugin.rpc.SettingSamples.Place;
import ptahydb.wire.EncodedSource;
import ptahydb.wire.SourceDocument.Format;

/** Each setting of the spec, written in each format and read back, is the value that it was. */
class EverySettingTest {
  private static final SchemePath PATH = SchemePath.of("app/t");
  private static final Capabilities TARGET = everyFlagOn();
  private static final String COLUMNS = "at Timestamp NOT NULL, n Uint64, body Utf8, v String";

  /** A facet is tried on each, and holds where the table that it makes is valid. */
  private static final List<YqlSchema> TABLES =
      Stream.of(
              "id Uint64, " + COLUMNS + ", PRIMARY KEY (id), INDEX by_body GLOBAL ON (body))",
              "id Uint64 NOT NULL, " + COLUMNS + ", PRIMARY KEY (at, id)) WITH (STORE = COLUMN)",
              "id Uint64 NOT NULL, " + COLUMNS + ", PRIMARY KEY (id)) WITH (STORE = COLUMN)")
          .map(rest -> read(List.of("CREATE TABLE `app/t` (" + rest)))
          .toList();

  /** An index of these kinds has no settings of a table's, and a row store declares nothing. */
  private static final Set<String> UNDECLARABLE = Set.of("indexes.properties");

  private record Sample<T>(ModelValue<T> value, Optional<List<String>> yql) {}

  @TestFactory
  Stream<DynamicTest> everyFormatGivesTheValueBack() {
    return Families.stateful().stream()
        .flatMap(rules ->
            SettingSamples.places(rules.model().shape()).stream()
                .filter(place -> UNDECLARABLE.stream().noneMatch(place.toString()::startsWith))
                .map(place ->
                    dynamicTest(rules.model().noun() + ": " + place, () -> check(rules, place))));
  }

  private static <T> void check(FamilyRules<T> rules, Place place) {
    List<Sample<T>> samples =
        SettingSamples.of(rules.model(), place).stream()
            .flatMap(contexts ->
                contexts.stream().flatMap(stated -> sample(rules, stated).stream()).limit(1))
            .toList();
    assertThat(samples)
        .as("values that YQL can state; if there are none, add a context to contexts.json")
        .anyMatch(sample -> sample.yql().isPresent());
    for (Sample<T> sample : samples) {
      Stream.of(Format.YAML, Format.GO_ANNOTATIONS, Format.HCL)
          .forEach(format -> checkExport(sample.value(), format));
      sample
          .yql()
          .ifPresent(statements -> {
            T back =
                find(read(statements), rules, sample.value().subject())
                    .orElseGet(rules.model().shape()::empty);
            assertThat(rules.same(back, sample.value().value()))
                .as("%s reads as %s, not %s", statements, back, sample.value().value())
                .isTrue();
          });
    }
  }

  private static void checkExport(ModelValue<?> value, Format format) {
    var request = Exports.request(format, List.of(value));
    EncodedSource export = Exports.OF_NEWEST.encode(request);
    // Ptah's HCL has no place for a provider's setting of a column.
    if (format == Format.HCL && value.value() instanceof ColumnProperties) {
      assertThat(export.getLosses(0).getMessage()).contains("column \"id\"", "nullable_key");
    } else {
      assertThat(export.getLossesList()).isEmpty();
      assertThat(Exports.OF_NEWEST.readBack(request, export))
          .as("%s", format)
          .containsExactly(value);
    }
  }

  /** The value, if it is valid, with the statements that create it, if YDB can. */
  private static <T> Optional<Sample<T>> sample(FamilyRules<T> rules, Mapping stated) {
    ModelValue<T> value;
    try {
      value = new ModelValue<>(rules, subject(rules), Binder.bind(rules.model().shape(), stated));
      value.creation().validate();
    } catch (Refusal _) {
      return Optional.empty();
    }
    if (rules.model().isWhole()) {
      return Optional.of(
          new Sample<>(value, statements(value, new Change.Create<>(value.value()))));
    }
    return TABLES.stream()
        .flatMap(table -> carrying(table, value).stream())
        .findFirst()
        .map(table -> new Sample<>(value, statements(table, value)));
  }

  private static Subject subject(FamilyRules<?> rules) {
    String owner = rules.model().ownerKind();
    return switch (owner) {
      case Subject.COLUMN -> Subject.column(PATH, "id");
      case Subject.INDEX -> Subject.index(PATH, "by_body");
      default -> Subject.object(owner, rules.model().isDatabaseWide() ? SchemePath.of("t") : PATH);
    };
  }

  private static Optional<YdbTable> carrying(YqlSchema table, ModelValue<?> facet) {
    var facets =
        new Facets() {
          @Override
          @SuppressWarnings("unchecked")
          public <T> Optional<T> of(FamilyRules<T> rules, Subject owner) {
            return facet.rules().equals(rules) && facet.subject().equals(owner)
                ? Optional.of((T) facet.value())
                : find(table, rules, owner).filter(ColumnStorage.class::isInstance);
          }
        };
    try {
      return Optional.of(
          TableCompiler.compile(table.tables().getFirst().declaration(), facets, TARGET));
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  private static <T> Optional<List<String>> statements(YdbTable table, ModelValue<T> facet) {
    List<String> all =
        new ArrayList<>(
            TableRules.INSTANCE.statements(Subject.table(PATH), new Change.Create<>(table)));
    if (!(facet.rules() instanceof IndexPropertiesRules
        || facet.rules() instanceof ChangefeedRules)) {
      return Optional.of(all);
    }
    return statements(
            facet, new Change.Alter<>(facet.rules().model().shape().empty(), facet.value()))
        .map(later -> Stream.concat(all.stream(), later.stream()).toList());
  }

  private static <T> Optional<List<String>> statements(ModelValue<T> value, Change<T> change) {
    try {
      value.rules().check(change, TARGET);
    } catch (Refusal _) {
      return Optional.empty();
    }
    return Optional.of(value.rules().statements(value.subject(), change));
  }

  private static YqlSchema read(List<String> statements) {
    var reader = new SchemaReader("/db");
    reader.read(String.join(";\n", statements));
    return reader.schema();
  }

  @SuppressWarnings("unchecked")
  private static <T> Optional<T> find(YqlSchema schema, FamilyRules<T> rules, Subject subject) {
    return schema.values().stream()
        .map(Sourced::value)
        .filter(value -> value.rules().equals(rules) && value.subject().equals(subject))
        .map(value -> (T) value.value())
        .findAny();
  }

  private static Capabilities everyFlagOn() {
    Map<String, Boolean> stated =
        new HashMap<>(ReleaseLines.defaults(ReleaseLines.newest()).stated());
    Stream.of(Capability.values())
        .filter(it -> !it.flags().isEmpty())
        .forEach(it -> stated.put(it.key(), true));
    return new Capabilities(stated);
  }
}
