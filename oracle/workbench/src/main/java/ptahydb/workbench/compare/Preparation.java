package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.PrepareTablesRequest;
import ptahydb.wire.PreparedIndex;
import ptahydb.wire.PreparedTable;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.TablePreparationInput;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/** The provider's reading of declared tables: key membership, index kinds and resolved facets. */
public final class Preparation {

  private final Map<Key, List<String>> keyColumns = new HashMap<>();
  private final Map<Key, String> indexMethods = new HashMap<>();
  private final List<ComparisonRecord> resolvedFacets = new ArrayList<>();

  private Preparation() {}

  /** {@code held} gives the captured table that the database has under a name. */
  public static Preparation of(
      Target target, DesiredSchema desired, Function<Key, Optional<ObservedTable>> held) {
    target.host().require("schema.prepare-tables", "comparing tables");
    PrepareTablesRequest.Builder request = PrepareTablesRequest.newBuilder();
    desired
        .tables()
        .forEach((key, table) -> {
          TablePreparationInput.Builder input =
              request
                  .addTablesBuilder()
                  .setSubject(key.identity())
                  .setDesired(desired.captured(table));
          held.apply(key).ifPresent(input::setCurrent);
          input
              .getCurrentKnowledgeBuilder()
              .setState(
                  input.hasCurrent() ? ModelKnowledge.State.COMPLETE : ModelKnowledge.State.ABSENT);
        });
    Preparation preparation = new Preparation();
    target
        .call(ProviderGrpc.getPrepareTablesMethod(), request.build())
        .getTablesList()
        .forEach(preparation::add);
    return preparation;
  }

  /** Empty when the provider does not spell index kinds, and so none is compared. */
  public Optional<String> methodOf(Key table, DeclaredIndex index) {
    return Optional.ofNullable(indexMethods.get(table.child(Key.INDEX, index.getName())));
  }

  List<ComparisonRecord> resolvedFacets() {
    return resolvedFacets;
  }

  /** The table with each column marked as in the key or not, where the provider said. */
  DeclaredTable withKeyMarks(DeclaredTable table) {
    List<String> key = keyColumns.get(Key.of(table));
    if (key == null) {
      return table;
    }
    DeclaredTable.Builder marked = table.toBuilder();
    marked.getColumnsBuilderList().forEach(one -> one.setPrimary(key.contains(one.getName())));
    return marked.build();
  }

  private void add(PreparedTable table) {
    Key key = Key.of(table.getSubject());
    if (table.getColumnPrimaryKeysPrepared()) {
      keyColumns.put(key, table.getColumnPrimaryKeysList());
    }
    for (PreparedIndex index : table.getIndexesList()) {
      indexMethods.put(key.child(Key.INDEX, index.getName()), index.getMethod());
    }
    resolvedFacets.addAll(table.getResolvedFacetsList());
  }
}
