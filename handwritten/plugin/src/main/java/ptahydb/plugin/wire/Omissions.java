package ptahydb.plugin.wire;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.Stage;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Operation;
import ptahydb.wire.RenderOmission;

/** What a creation goes on without, such as the length of a VARCHAR. */
public final class Omissions {
  private Omissions() {}

  public static List<RenderOmission> of(Operation<?> operation, boolean asText) {
    SchemePath path = operation.subject().path();
    return switch (operation.change()) {
      case Change.Create<?>(YdbTable table) -> of(path, table.columns(), asText);
      case Change.Create<?>(TableColumn column) -> of(path, List.of(column), asText);
      case Change.Create<?>(RebuildStage stage) when stage.stage() == Stage.CREATE ->
          of(path, stage.built().columns(), asText);
      default -> List.of();
    };
  }

  /** Text sets a sequence only by its absolute path, which a plan without a database lacks. */
  public static List<RenderOmission> of(
      SchemePath table, List<TableColumn> columns, boolean asText) {
    List<RenderOmission> omissions = new ArrayList<>();
    for (TableColumn column : columns) {
      Map<String, String> lost = new LinkedHashMap<>();
      column.typeLoss().ifPresent(loss -> lost.put("type modifier", loss));
      Optional<SerialSequence> unset =
          column.sequence().filter(sequence -> asText && sequence.database().isEmpty());
      unset
          .map(SerialSequence::start)
          .filter(n -> n != 1)
          .ifPresent(n -> lost.put("identity start", n.toString()));
      unset
          .map(SerialSequence::increment)
          .filter(n -> n != 1)
          .ifPresent(n -> lost.put("identity increment", n.toString()));
      lost.forEach((property, detail) ->
          omissions.add(
              RenderOmission.newBuilder()
                  .setReason("unsupported")
                  .setKind("column")
                  .setName(table.dotted() + "." + column.name())
                  .setProperty(property)
                  .setDetail(Reason.of("%s", Reason.term(detail)).line())
                  .build()));
    }
    return omissions;
  }
}
