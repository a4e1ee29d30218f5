package ptahydb.engine.plan;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.embedding.HeldGenerations;
import ptahydb.engine.table.ColumnPropertiesRules;
import ptahydb.engine.table.ColumnRules;
import ptahydb.engine.table.HiddenParts;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.StartingLayouts;
import ptahydb.engine.table.StorageRules;
import ptahydb.engine.table.TableRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.Capability;
import ptahydb.generated.ColumnProperties;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Step.HostStep;
import ptahydb.kernel.plan.Subject;

/**
 * Plans each table as a list of steps that must run in order.
 *
 * @param database the absolute path that was read, and empty offline
 * @param rebuildRequest the words by which an operator allows a rebuild
 * @param taken every table that the schema declares or the plan drops
 * @param created the tables that the plan creates
 */
public record TablePlanner(
    Capabilities target,
    String database,
    boolean mayRebuild,
    String rebuildRequest,
    Set<SchemePath> taken,
    Set<SchemePath> created) {

  public List<Step> plan(TableChange table) {
    table
        .held()
        .ifPresent(held -> HeldGenerations.refuseLoss(table.path(), held, table.declared()));
    List<Step> steps =
        new ArrayList<>(
            switch (Change.between(table.held(), table.declared())) {
              case Change.Create<YdbTable>(YdbTable declared) ->
                  claiming(table, creation(table.path(), declared));
              case Change.Drop<YdbTable> drop -> {
                Rebuild.refuseLossOfLeftover(table.path(), created);
                yield claiming(
                    table,
                    List.of(new Step(new Operation<>(TableRules.INSTANCE, table.subject(), drop))));
              }
              case Change.Alter<YdbTable>(YdbTable held, YdbTable declared) ->
                  alteration(table, held, Sequences.in(database, declared));
            });
    table.feeds().addTo(steps, table);
    table
        .held()
        .filter(_ -> table.declared().isPresent())
        .flatMap(held -> Rebuild.settling(table.path(), held))
        .ifPresent(steps::addFirst);
    steps.forEach(step -> step.operation().check(target));
    if (!steps.isEmpty()) {
      Step first = steps.getFirst();
      var basis =
          table
              .held()
              .flatMap(held -> held.properties().fingerprint())
              .map(read -> new Operation.Basis(table.path(), read));
      steps.set(
          0,
          new Step(
              first.operation().basedOn(basis), first.timing(), first.replaces(), first.notes()));
    }
    return steps;
  }

  /** A table that comes or goes is one step of the host. */
  private static List<Step> claiming(TableChange table, List<Step> steps) {
    Step own = steps.getFirst();
    for (HostStep step : table.hostSteps()) {
      if (!step.writes().equals(own.effects())) {
        throw contradiction(step);
      }
    }
    return Stream.concat(Stream.of(own.replacing(table.hostSteps())), steps.stream().skip(1))
        .toList();
  }

  static Refusal contradiction(HostStep step) {
    return Refusal.invalid("the host's step on %s contradicts its table", step.first().subject());
  }

  private List<Step> creation(SchemePath path, YdbTable table) {
    var create = new Change.Create<>(Sequences.in(database, table));
    Reason[] lacking =
        RowTableProperties.SHAPE
            .unstated(table.properties())
            .map(what ->
                Reason.of(
                    "Table %s is created without what no declaration states: %s.", path, what))
            .stream()
            .toArray(Reason[]::new);
    return Stream.concat(
            Stream.of(
                new Step(new Operation<>(TableRules.INSTANCE, Subject.table(path), create))
                    .noting(lacking)),
            table.indexes().stream().flatMap(index -> settingsOfNew(path, index).stream()))
        .toList();
  }

  static Optional<Step> settingsOfNew(SchemePath table, YdbIndex index) {
    return ifNeeded(
        IndexPropertiesRules.INSTANCE,
        Subject.index(table, index.name()),
        IndexProperties.SHAPE.empty(),
        index.properties());
  }

  static <T> Optional<Step> ifNeeded(FamilyRules<T> rules, Subject subject, T held, T declared) {
    return rules.satisfies(held, declared)
        ? Optional.empty()
        : Optional.of(
            new Step(new Operation<>(rules, subject, new Change.Alter<>(held, declared))));
  }

  private List<Step> alteration(TableChange table, YdbTable held, YdbTable declared) {
    table
        .facetChange(StorageRules.INSTANCE, table.subject())
        .ifPresent(change ->
            new Operation<>(StorageRules.INSTANCE, table.subject(), change).check(target));
    Optional<Reason> cause = whyRebuild(table, held, declared);
    if (cause.isEmpty()) {
      return new Alteration(table, held, declared, target).steps();
    }
    Reason cannot = Reason.of("%s: YDB cannot %s in place", table.subject(), cause.get());
    if (Tables.storedByColumn(held)) {
      throw Refusal.unsupported(
          "%s, and rebuilding a column table requires an explicit data migration", cannot);
    }
    HiddenParts.of(held, declared)
        .ifPresent(hidden -> {
          throw Refusal.unsupported("%s, and a rebuild would lose %s", cannot, hidden);
        });
    if (!mayRebuild) {
      throw Refusal.unsupported(
          "%s; Ptah rebuilds the table when asked with %s", cannot, term(rebuildRequest));
    }
    return Refusal.concerning(
        Reason.of("%s, and the table cannot be rebuilt", cannot),
        () -> new Rebuild(this, table, held, declared).steps());
  }

  private static Optional<Reason> whyRebuild(TableChange table, YdbTable held, YdbTable declared) {
    if (!held.key().equals(declared.key())) {
      return Optional.of(
          Reason.of(
              "change its primary key to (%s) (%s)",
              Reason.list(declared.key().stream().map(column -> name(column)).toList()),
              Capability.PRIMARY_KEY_ALTERABLE));
    }
    // A comparison lets a NOT NULL key be, so only a reversal asks for a nullable one.
    for (String column : declared.key()) {
      Optional<Boolean> nullable =
          table
              .facetChange(ColumnPropertiesRules.INSTANCE, Subject.column(table.path(), column))
              .flatMap(Change::after)
              .map(ColumnProperties.NULLABLE_KEY::resolvedIn);
      if (nullable.isPresent()) {
        return Optional.of(
            nullable.get()
                ? Reason.of("let key column %s take NULL", name(column))
                : Reason.of(
                    "make key column %s NOT NULL (%s; declare %s to keep it as it is)",
                    name(column),
                    Capability.ALTER_COLUMN_SET_NOT_NULL,
                    ColumnProperties.NULLABLE_KEY));
      }
    }
    Map<String, TableColumn> before = Tables.columns(held);
    return declared.columns().stream()
        .flatMap(column ->
            Optional.ofNullable(before.get(column.name()))
                .flatMap(was -> ColumnRules.needsNewTable(was, column))
                .stream())
        .findFirst()
        .or(() -> whyNewLayout(table, held, declared));
  }

  private static Optional<Reason> whyNewLayout(
      TableChange table, YdbTable held, YdbTable declared) {
    long minimum =
        RowTableProperties.AUTO_PARTITIONING_MIN_PARTITIONS_COUNT.resolvedIn(
            PropertiesRules.INSTANCE.effective(held.properties()));
    return table
        .facetChange(PropertiesRules.INSTANCE, table.subject())
        .flatMap(_ -> StartingLayouts.minimum(declared.properties()))
        .filter(count -> count != minimum)
        .map(count ->
            Reason.of(
                "apply %s, which would take the minimum count of partitions from %s to %s,",
                term(
                    declared.properties().uniformPartitions().isPresent()
                        ? "UNIFORM_PARTITIONS"
                        : "PARTITION_AT_KEYS"),
                number(minimum),
                number(count)));
  }
}
