package ptahydb.engine.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.common.TableComments;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.TableTtl;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;

/** The settings that the host carries beside a table's common columns and indexes. */
public interface Facets {
  <T> Optional<T> of(FamilyRules<T> rules, Subject owner);

  /** The facets that say what the common form of a table cannot. Those of nothing are left out. */
  static List<ModelValue<?>> split(SchemePath path, YdbTable table, List<Reason> remainder) {
    Subject subject = Subject.table(path);
    List<ModelValue<?>> facets = new ArrayList<>();
    facets.add(
        new ModelValue<>(
            PropertiesRules.INSTANCE,
            subject,
            reporting(
                table,
                HiddenParts.listing(table, TableComments.without(table.properties())),
                remainder)));
    facets.add(new ModelValue<>(FamiliesRules.INSTANCE, subject, table.families()));
    facets.add(new ModelValue<>(StorageRules.INSTANCE, subject, table.storage()));
    facets.add(
        new ModelValue<>(SpecialIndexesRules.INSTANCE, subject, SpecialIndexesRules.of(table)));
    for (TableColumn column : table.columns()) {
      if (!column.notNull() && table.key().contains(column.name())) {
        facets.add(
            new ModelValue<>(
                ColumnPropertiesRules.INSTANCE,
                Subject.column(path, column.name()),
                ColumnPropertiesRules.NULLABLE_KEY));
      }
    }
    for (YdbIndex index : table.indexes()) {
      if (IndexKinds.isCommon(index.kind())) {
        facets.add(
            new ModelValue<>(
                IndexPropertiesRules.INSTANCE,
                Subject.index(path, index.name()),
                index.properties()));
      }
    }
    // The host has no word for the absence of an index's facet, so that one is always there.
    facets.removeIf(facet ->
        !facet.subject().isPart() && facet.value().equals(facet.rules().model().shape().empty()));
    return facets;
  }

  private static RowTableProperties reporting(
      YdbTable table, RowTableProperties properties, List<Reason> remainder) {
    Stream<Reason> attributes =
        RebuildMarks.otherAttributes(properties).stream()
            .map(attribute -> Reason.of("it has attribute %s", Reason.name(attribute.name())));
    Stream<Reason> interval =
        TtlRules.of(table)
            .flatMap(TableTtl::runInterval)
            .map(_ -> Reason.of("its TTL has a run interval of its own"))
            .stream();
    return RowTableProperties.SHAPE
        .edit(properties)
        .set(
            RowTableProperties.UNSTATED,
            Stream.of(attributes, interval, remainder.stream())
                .flatMap(part -> part)
                .map(Reason::line)
                .toList())
        .build();
  }

  /** The whole table, from its common form and these facets. */
  default YdbTable join(SchemePath path, YdbTable common) {
    Subject subject = Subject.table(path);
    List<YdbIndex> indexes =
        new ArrayList<>(orEmpty(SpecialIndexesRules.INSTANCE, subject).indexes());
    for (YdbIndex index : common.indexes()) {
      indexes.add(
          IndexRules.with(
              index, orEmpty(IndexPropertiesRules.INSTANCE, Subject.index(path, index.name()))));
    }
    indexes.sort(Comparator.comparing(YdbIndex::name));
    return new YdbTable(
        common.columns(),
        common.key(),
        indexes,
        orEmpty(FamiliesRules.INSTANCE, subject),
        orEmpty(PropertiesRules.INSTANCE, subject),
        orEmpty(StorageRules.INSTANCE, subject));
  }

  default <T> T orEmpty(FamilyRules<T> rules, Subject owner) {
    return of(rules, owner).orElseGet(rules.model().shape()::empty);
  }
}
