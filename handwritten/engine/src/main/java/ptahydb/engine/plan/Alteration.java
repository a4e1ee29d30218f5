package ptahydb.engine.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import ptahydb.engine.table.ColumnRules;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexBuildRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.SpecialIndexesRules;
import ptahydb.engine.table.StorageRules;
import ptahydb.engine.table.Tables;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.BuildStage;
import ptahydb.generated.Capability;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.SpecialIndexes;
import ptahydb.generated.TableColumn;
import ptahydb.generated.TableTtl;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Step.HostStep;
import ptahydb.kernel.plan.Subject;

/**
 * Changes a table in place. What frees a name or a data source comes first; then the host's steps
 * but for its column drops, so that each column exists before anything reads it; then the settings;
 * and last the column drops, when nothing reads those any more.
 */
final class Alteration {
  private final TableChange table;
  private final YdbTable held;
  private final YdbTable declared;
  private final Capabilities target;
  private final Replacements replacements;
  private final List<Step> early = new ArrayList<>();
  private final List<Step> settings = new ArrayList<>();

  Alteration(TableChange table, YdbTable held, YdbTable declared, Capabilities target) {
    this.table = table;
    this.held = held;
    this.declared = declared;
    this.target = target;
    replacements = new Replacements(table, held, declared, target);
  }

  List<Step> steps() {
    held.indexes().stream().filter(IndexRules::building).forEach(this::await);
    alterColumns();
    table.facetChange(FamiliesRules.INSTANCE, table.subject()).ifPresent(_ -> alterFamilies());
    table.facetChange(PropertiesRules.INSTANCE, table.subject()).ifPresent(_ -> alterProperties());
    declared.indexes().stream()
        .filter(index -> IndexKinds.isCommon(index.kind()))
        .forEach(this::alterSettings);
    table
        .facetChange(SpecialIndexesRules.INSTANCE, table.subject())
        .ifPresent(_ -> alterSpecialIndexes());
    if (table.facetChange(PropertiesRules.INSTANCE, table.subject()).isPresent()
        || table.facetChange(StorageRules.INSTANCE, table.subject()).isPresent()) {
      alterTtl();
    }
    return Stream.of(
            early.stream().map(step -> step.timed(Step.Timing.FLOATING)),
            table.earlySteps().stream().map(this::carryOut),
            settings.stream(),
            table.lateSteps().stream().map(this::carryOut))
        .flatMap(part -> part)
        .toList();
  }

  /** A build holds its whole table, so the wait for it comes before every other step. */
  private void await(YdbIndex building) {
    Tables.index(declared, building.name())
        .filter(index -> IndexRules.INSTANCE.same(building, index))
        .map(index ->
            IndexBuildRules.step(table.path(), BuildStage.AWAIT, index)
                .noting(
                    Reason.of(
                        "A direct apply waits here for %s, which is still being built.",
                        Subject.index(table.path(), index.name()))))
        .ifPresent(early::add);
  }

  private Step carryOut(HostStep step) {
    Subject subject = step.writes().getLast().subject();
    Step own =
        switch (subject.kind()) {
          case Subject.COLUMN ->
              new Step(
                  new Operation<>(ColumnRules.INSTANCE, subject, change(step, Tables::column)));
          case Subject.INDEX -> {
            Change<YdbIndex> change = change(step, Tables::index);
            yield change.before().filter(IndexRules::building).isPresent()
                ? replacements.step(change).orElseGet(() -> leaveBuilding(step))
                : index(change);
          }
          default -> throw Refusal.unsupported("this provider plans no change of %s", subject);
        };
    return own.replacing(List.of(step));
  }

  private <P> Change<P> change(HostStep step, BiFunction<YdbTable, String, Optional<P>> part) {
    Map<Effect.Action, P> operands = new HashMap<>();
    for (Effect write : step.writes()) {
      YdbTable side = write.action() == Effect.Action.DROP ? held : declared;
      operands.put(
          write.action(),
          part.apply(side, write.subject().part())
              .orElseThrow(() -> TablePlanner.contradiction(step)));
    }
    return Change.between(
        Optional.ofNullable(operands.get(Effect.Action.DROP)),
        Optional.ofNullable(operands.get(Effect.Action.CREATE)));
  }

  private Step leaveBuilding(HostStep step) {
    Subject index = step.first().subject();
    if (step.writes().size() > 1 || Tables.index(declared, index.part()).isPresent()) {
      throw Refusal.precondition("%s is still being built; change it when it is ready", index);
    }
    return PlaceholderRules.step(
        table.path(), Reason.of("Not dropped: %s is still being built.", index));
  }

  private Step index(Change<YdbIndex> change) {
    String name = change.after().or(change::before).orElseThrow().name();
    var plain = new Operation<>(IndexRules.INSTANCE, Subject.index(table.path(), name), change);
    return replacements.step(change).orElse(new Step(plain));
  }

  private void alterColumns() {
    Map<String, TableColumn> before = Tables.columns(held);
    for (TableColumn column : declared.columns()) {
      TableColumn was = before.get(column.name());
      if (was != null) {
        TableColumn wanted = ColumnRules.inPlace(was, column, declared);
        TablePlanner.ifNeeded(
                ColumnRules.INSTANCE, Subject.column(table.path(), column.name()), was, wanted)
            .ifPresent(settings::add);
      } else if (Tables.storedByColumn(held)) {
        Refusal.checking(table.subject(), () -> StorageRules.requireType(column, target));
      }
    }
    if (!settings.isEmpty() && Tables.storedByColumn(held)) {
      throw Refusal.unsupported(
          "%s: a column table's columns are only added and dropped",
          settings.getFirst().operation().subject());
    }
  }

  /** A column that is about to be dropped stays where it is. */
  private void alterFamilies() {
    Map<String, String> placement = FamiliesRules.placement(held.families());
    placement.keySet().removeAll(Tables.columns(declared).keySet());
    placement.putAll(FamiliesRules.placement(declared.families()));
    TablePlanner.ifNeeded(
            FamiliesRules.INSTANCE,
            table.subject(),
            held.families(),
            FamiliesRules.placed(declared.families(), placement))
        .ifPresent(settings::add);
  }

  private void alterProperties() {
    TablePlanner.ifNeeded(
            PropertiesRules.INSTANCE,
            table.subject(),
            RowTableProperties.SHAPE.only(
                PropertiesRules.INSTANCE.effective(held.properties()), PropertiesRules.ALTERABLE),
            RowTableProperties.SHAPE.only(declared.properties(), PropertiesRules.ALTERABLE))
        .ifPresent(settings::add);
  }

  private void alterSettings(YdbIndex index) {
    Subject subject = Subject.index(table.path(), index.name());
    var created = List.of(new Effect(subject, Effect.Action.CREATE));
    if (table.hostSteps().stream().anyMatch(step -> step.writes().equals(created))) {
      TablePlanner.settingsOfNew(table.path(), index).ifPresent(settings::add);
      return;
    }
    table
        .settingsChange(index.name())
        .flatMap(change ->
            TablePlanner.ifNeeded(
                IndexPropertiesRules.INSTANCE,
                subject,
                IndexProperties.SHAPE.declared(change.before().orElseThrow()),
                change.after().orElseThrow()))
        .ifPresent(settings::add);
  }

  /**
   * The host pairs a renamed index in name order, and so does this. Only a local one is renamed.
   */
  private void alterSpecialIndexes() {
    SpecialIndexes before = SpecialIndexesRules.of(held);
    Map<String, YdbIndex> added =
        SpecialIndexesRules.reached(before, SpecialIndexesRules.of(declared));
    Set<String> wanted = Set.copyOf(added.keySet());
    List<YdbIndex> dropped = new ArrayList<>();
    for (YdbIndex index : before.indexes()) {
      if (IndexRules.INSTANCE.same(
          index, added.getOrDefault(index.name(), IndexRules.renamed(index, "")))) {
        added.remove(index.name());
      } else {
        dropped.add(index);
      }
    }
    for (YdbIndex index : added.values()) {
      Refusal.checking(table.subject(), () -> IndexKinds.refuseBesideTtl(declared));
      boolean renames =
          IndexKinds.isLocal(index.kind())
              && target.has(Capability.INDEX_RENAME)
              && Tables.index(held, index.name()).isEmpty();
      Optional<YdbIndex> twin =
          dropped.stream()
              .filter(old ->
                  renames
                      && !wanted.contains(old.name())
                      && IndexRules.INSTANCE.same(IndexRules.renamed(old, index.name()), index))
              .findFirst();
      twin.ifPresent(dropped::remove);
      (twin.isPresent() ? early : settings).add(index(Change.between(twin, Optional.of(index))));
    }
    dropped.forEach(index -> early.add(index(new Change.Drop<>(index))));
  }

  /**
   * A TTL goes early: it keeps its data sources from being dropped, and some indexes from a build.
   */
  private void alterTtl() {
    Optional<TableTtl> before = TtlRules.of(held);
    Optional<TableTtl> after = TtlRules.kept(held, declared);
    if (before.equals(after)) {
      return;
    }
    Refusal.checking(table.subject(), () -> IndexKinds.refuseBesideTtl(declared));
    if (after.isEmpty() || before.filter(TtlRules::movesRows).isPresent()) {
      early.add(ttl(before, Optional.empty()));
      after.ifPresent(_ -> settings.add(ttl(Optional.empty(), after)));
    } else {
      settings.add(ttl(before, after));
    }
  }

  private Step ttl(Optional<TableTtl> before, Optional<TableTtl> after) {
    return new Step(
        new Operation<>(TtlRules.INSTANCE, table.subject(), Change.between(before, after)));
  }
}
