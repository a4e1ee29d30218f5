package ptahydb.engine.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.generated.Capability;
import ptahydb.generated.IndexKind;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/** One index of a table that exists. Its only alteration is a new name. */
public final class IndexRules implements FamilyRules<YdbIndex> {
  public static final IndexRules INSTANCE = new IndexRules();

  private IndexRules() {}

  /** An index that states no option and no setting. */
  public static YdbIndex of(String name, IndexKind kind, List<String> columns, List<String> cover) {
    return new YdbIndex(
        name,
        kind,
        List.copyOf(columns),
        List.copyOf(cover),
        IndexOptions.SHAPE.empty(),
        IndexProperties.SHAPE.empty());
  }

  public static YdbIndex with(YdbIndex index, IndexProperties properties) {
    return YdbIndex.SHAPE.edit(index).set(YdbIndex.PROPERTIES, properties).build();
  }

  public static YdbIndex with(YdbIndex index, IndexOptions options) {
    return YdbIndex.SHAPE.edit(index).set(YdbIndex.OPTIONS, options).build();
  }

  public static boolean building(YdbIndex index) {
    return index.properties().building().isPresent();
  }

  public static YdbIndex renamed(YdbIndex index, String name) {
    return YdbIndex.SHAPE.edit(index).set(YdbIndex.NAME, name).build();
  }

  @Override
  public Model<YdbIndex> model() {
    return YdbIndex.MODEL;
  }

  @Override
  public void validate(Subject subject, YdbIndex index) {
    if (!subject.part().equals(index.name())) {
      throw Refusal.invalid("the operation is about another index");
    }
    SchemePath.validateElement(index.name());
    if (index.columns().isEmpty()) {
      throw Refusal.invalid("an index needs a column");
    }
    List<String> read = Stream.concat(index.columns().stream(), index.cover().stream()).toList();
    if (read.stream().distinct().count() < read.size()) {
      throw Refusal.unsupported("it names a column twice among those it is on and those it covers");
    }
    IndexKinds.validateOptions(index.kind(), index.options());
    IndexPropertiesRules.INSTANCE.validate(subject, index.properties());
  }

  /** No statement that builds an index takes its settings: they are a step of their own. */
  @Override
  public YdbIndex withoutIdle(YdbIndex index) {
    return with(
        with(index, IndexProperties.SHAPE.empty()),
        IndexOptions.SHAPE.only(index.options(), IndexKinds.options(index.kind())));
  }

  @Override
  public void check(Change<YdbIndex> change, Capabilities target) {
    switch (change) {
      case Change.Create<YdbIndex>(var index) -> {
        IndexKinds.require(index, target);
        if (index.kind() == IndexKind.UNIQUE) {
          target.require(
              Capability.UNIQUE_INDEX_ON_EXISTING_TABLE,
              Reason.of("adding a unique index to a table that exists"));
        }
      }
      case Change.Alter<YdbIndex> _ ->
          target.require(Capability.INDEX_RENAME, Reason.of("renaming it"));
      case Change.Drop<YdbIndex> _ -> {}
    }
  }

  @Override
  public List<String> statements(Subject subject, Change<YdbIndex> change) {
    String action =
        switch (change) {
          case Change.Create<YdbIndex>(var index) -> "ADD " + definition(index);
          case Change.Drop<YdbIndex> _ -> "DROP INDEX " + Yql.name(subject.part());
          case Change.Alter<YdbIndex>(var held, var declared) ->
              "RENAME INDEX " + Yql.name(held.name()) + " TO " + Yql.name(declared.name());
        };
    return List.of(Tables.alter(subject, action));
  }

  static String definition(YdbIndex index) {
    boolean local = IndexKinds.isLocal(index.kind());
    String kind =
        switch (index.kind()) {
          case SYNC -> "SYNC";
          case ASYNC -> "ASYNC";
          case UNIQUE -> "UNIQUE SYNC";
          default -> "USING " + index.kind().spelling();
        };
    // A local index is written with its defaults, which differ from one YDB to the next.
    IndexOptions options =
        local ? IndexOptions.SHAPE.withDefaults(index.options()) : index.options();
    String assignments =
        IndexKinds.options(index.kind()).stream()
            .flatMap(option ->
                value(option, options)
                    .map(value -> option + (local ? " = " : "=") + value)
                    .stream())
            .collect(joining(", "));
    return "INDEX "
        + Yql.name(index.name())
        + (local ? " LOCAL " : " GLOBAL ")
        + kind
        + Yql.clause("ON", Yql.names(index.columns()))
        + Yql.clause("COVER", Yql.names(index.cover()))
        + Yql.clause("WITH", assignments);
  }

  /** Free text is quoted, and every other option is a bare word or number. */
  private static <V> Optional<String> value(Setting<IndexOptions, V> option, IndexOptions options) {
    return option.type() instanceof ScalarType<V> scalar && !option.equals(IndexOptions.LANGUAGE)
        ? option.in(options).map(scalar::format)
        : option.yqlIn(options);
  }

  @Override
  public List<Effect> writes(Subject subject, Change<YdbIndex> change) {
    return Stream.concat(
            change
                .before()
                .map(held ->
                    new Effect(Subject.index(subject.path(), held.name()), Effect.Action.DROP))
                .stream(),
            change.after().map(_ -> new Effect(subject, Effect.Action.CREATE)).stream())
        .toList();
  }

  @Override
  public Hazard hazard(Change<YdbIndex> change) {
    return switch (change) {
      case Change.Create<YdbIndex> _ -> Hazard.additive("builds an index");
      case Change.Alter<YdbIndex> _ ->
          Hazard.behavioral("queries that name the index by its old name fail");
      case Change.Drop<YdbIndex> _ ->
          Hazard.destructive("queries that read through the index fail");
    };
  }
}
