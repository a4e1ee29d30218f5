package ptahydb.workbench.reverse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ptahydb.wire.ModelReversal;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReverseChangesRequest;
import ptahydb.wire.ReversedChange;
import ptahydb.wire.ReversedChanges;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.compare.Differences.TableEdit;
import ptahydb.workbench.compare.ObjectContext;
import ptahydb.workbench.database.CommonPrediction;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;

/**
 * The differences that undo a comparison. Ptah compares only once: it swaps its own edits, and has
 * the provider reverse each of the provider's changes.
 *
 * @param notes how each change is undone, and what that cannot recover
 */
public record Reversal(Differences differences, List<String> notes) {

  public static Reversal of(
      Target target, DesiredSchema desired, CurrentSchema held, Differences forward) {
    List<ReversedChange> reversed = reverse(target, forward.changes());
    DesiredSchema before = Export.of(target, held);
    CurrentSchema after = new ForwardPrediction(target, desired, held, forward).with(reversed);

    Map<Key, TableEdit> forwardEdits =
        forward.edits().stream().collect(Collectors.toMap(TableEdit::key, edit -> edit));
    List<PlanningTable> tables = new ArrayList<>();
    List<TableEdit> edits = new ArrayList<>();
    before
        .tables()
        .forEach((key, declared) -> {
          PlanningTable.Builder table =
              PlanningTable.newBuilder()
                  .setSubject(key.identity())
                  .setDesired(before.captured(declared));
          TableEdit edit = forwardEdits.get(key);
          if (edit == null) {
            table.setAction(PlanningTable.Action.CREATE);
          } else {
            table.setAction(edit.table().getAction()).setCurrent(after.captured(after.table(key)));
            edits.add(edit.undone(table.build()));
          }
          tables.add(table.build());
        });
    for (PlanningTable table : forward.tables()) {
      if (table.getAction() == PlanningTable.Action.CREATE) {
        tables.add(
            table.toBuilder()
                .setAction(PlanningTable.Action.DROP)
                .clearDesired()
                .setCurrent(after.captured(after.table(Key.of(table.getSubject()))))
                .build());
      }
    }
    List<PlanningChange> changes =
        reversed.stream()
            .filter(ReversedChange::hasValue)
            .map(one ->
                PlanningChange.newBuilder()
                    .setSubject(one.getSubject())
                    .setValue(one.getValue())
                    .build())
            .toList();
    // Ptah does not carry a filtered read's inventory into the reverse plan.
    var objects = new ObjectContext(before.features(), after.features(), Optional.empty());
    CommonChanges common =
        CommonChanges.between(
            target,
            before.common(),
            CommonPrediction.of(target, desired.common()),
            tables,
            _ -> forward.common().access().reversed());
    return new Reversal(new Differences(tables, edits, changes, objects, common), notes(reversed));
  }

  /** One call for each service, and the answers in the order of the changes. */
  private static List<ReversedChange> reverse(Target target, List<PlanningChange> changes) {
    Map<Slot, ReversedChange> answers = new HashMap<>();
    for (ModelReversal service : target.engine().getReversalsList()) {
      List<PlanningChange> own = Differences.ofKinds(changes, service.getChangeKindsList());
      if (!own.isEmpty()) {
        ReversedChanges reply =
            target.call(
                ProviderGrpc.getReverseChangesMethod(),
                ReverseChangesRequest.newBuilder()
                    .setReversalId(service.getId())
                    .addAllChanges(own)
                    .build());
        for (int i = 0; i < own.size(); i++) {
          answers.put(slotOf(own.get(i)), reply.getChanges(i));
        }
      }
    }
    return changes.stream()
        .map(Reversal::slotOf)
        .map(slot ->
            Optional.ofNullable(answers.get(slot))
                .orElseThrow(() -> new Failure("the provider has no reversal for the %s", slot)))
        .toList();
  }

  private static Slot slotOf(PlanningChange change) {
    return new Slot(Differences.kindOf(change), change.getSubject());
  }

  private static List<String> notes(List<ReversedChange> reversed) {
    List<String> notes = new ArrayList<>();
    for (ReversedChange change : reversed) {
      notes.add("Rollback of %s: %s".formatted(Key.of(change.getSubject()), change.getStrategy()));
      change.getLimitationsList().forEach(limit -> notes.add("Recovery limit: " + limit));
    }
    return notes;
  }
}
