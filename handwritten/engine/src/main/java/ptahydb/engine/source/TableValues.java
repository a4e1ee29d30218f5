package ptahydb.engine.source;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.SpecialIndexesRules;
import ptahydb.engine.table.StorageRules;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.Distance;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.Similarity;
import ptahydb.generated.SpecialIndexes;
import ptahydb.generated.StoreKind;
import ptahydb.generated.TableTtl;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Choice;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;

/** Files what a source says about a table, a column or an index under the facet that has it. */
public record TableValues<O>(SourceValues<O> values, O origin) {
  /** The metrics that pgvector's operator classes name, as an option and its value. */
  private static final Map<String, Entry> OPERATOR_CLASSES =
      Map.of(
          "vector_cosine_ops", metric(IndexOptions.DISTANCE, Distance.COSINE),
          "vector_l1_ops", metric(IndexOptions.DISTANCE, Distance.MANHATTAN),
          "vector_l2_ops", metric(IndexOptions.DISTANCE, Distance.EUCLIDEAN),
          "vector_ip_ops", metric(IndexOptions.SIMILARITY, Similarity.INNER_PRODUCT));

  private static <C extends Choice> Entry metric(Setting<IndexOptions, C> option, C value) {
    return new Entry(option.key(), Declaration.text(value.spelling()));
  }

  /** No two facets of one kind of owner have a setting of the same name. */
  public void settings(Subject owner, Mapping settings) {
    Map<FamilyRules<?>, List<Entry>> byFacet = new LinkedHashMap<>();
    for (Entry entry : settings.entries()) {
      FamilyRules<?> facet =
          Families.placed(Placement.FACET).stream()
              .filter(rules ->
                  rules.model().ownerKind().equals(owner.kind())
                      && rules.model().shape().setting(entry.key()).isPresent())
              .findAny()
              .orElseThrow(() ->
                  Refusal.invalid(
                          "%s takes no %s: that is for a vector, full-text or local index",
                          owner, name(entry.key()))
                      .at(entry.span()));
      byFacet.computeIfAbsent(facet, _ -> new ArrayList<>()).add(entry);
    }
    byFacet.forEach((facet, entries) -> {
      var stated = new Mapping(entries, settings.span());
      if (facet instanceof StorageRules) {
        storage(owner, stated);
      } else {
        values.facet(facet, owner, stated, origin);
      }
    });
  }

  /** A block or a key whose presence makes the table a column table. */
  public void columnTable(Subject table, Mapping stated) {
    var column =
        new Entry(ColumnStorage.STORE.key(), Declaration.text(StoreKind.COLUMN.spelling()));
    storage(
        table,
        new Mapping(
            Stream.concat(Stream.of(column), stated.entries().stream()).toList(), stated.span()));
  }

  /** A TTL that only deletes has one place, among the table's settings, however it is written. */
  public void storage(Subject table, Mapping stated) {
    ColumnStorage storage =
        Refusal.concerning(table, () -> Binder.bind(ColumnStorage.SHAPE, stated));
    new ModelValue<>(StorageRules.INSTANCE, table, storage).creation().validate();
    Optional<TableTtl> deleting = storage.ttl().filter(ttl -> !TtlRules.movesRows(ttl));
    deleting.ifPresent(ttl ->
        values.facet(
            PropertiesRules.INSTANCE,
            table,
            Binder.encode(RowTableProperties.SHAPE, TtlRules.asSettings(ttl)),
            origin));
    if (ColumnStorage.STORE.resolvedIn(storage) == StoreKind.COLUMN) {
      values.facet(
          StorageRules.INSTANCE,
          table,
          deleting.isPresent() ? stated.without(ColumnStorage.TTL.key()) : stated,
          origin);
    }
  }

  /**
   * A vector, full-text or local index.
   *
   * @param operatorClass pgvector's name of a metric, or empty
   */
  public void specialIndex(SchemePath table, YdbIndex bare, Mapping stated, String operatorClass) {
    IndexOptions options =
        Refusal.concerning(
            Subject.index(table, bare.name()),
            () ->
                Binder.bind(
                    IndexOptions.SHAPE,
                    IndexKinds.options(bare.kind()),
                    withMetric(stated, operatorClass)));
    Mapping index = Binder.encode(YdbIndex.SHAPE, IndexRules.with(bare, options));
    values.facetChild(
        SpecialIndexesRules.INSTANCE,
        Subject.table(table),
        SpecialIndexes.INDEXES.key(),
        index,
        origin);
  }

  private static Mapping withMetric(Mapping stated, String operatorClass) {
    if (operatorClass.isEmpty()) {
      return stated;
    }
    Entry metric = OPERATOR_CLASSES.get(operatorClass.strip().toLowerCase(Locale.ROOT));
    if (metric == null) {
      throw Refusal.unsupported(
          "YDB has no metric for its operator class; state distance or similarity");
    }
    boolean repeated =
        stated
            .get(metric.key())
            .filter(value ->
                value instanceof Scalar same
                    && Declaration.text(same.text().toLowerCase(Locale.ROOT))
                        .equals(metric.value()))
            .isPresent();
    return repeated
        ? stated
        : new Mapping(
            Stream.concat(stated.entries().stream(), Stream.of(metric)).toList(), stated.span());
  }
}
