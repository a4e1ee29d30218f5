package ptahydb.plugin.wire;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.Stage;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Operation;
import ptahydb.wire.RenderOmission;

/** What a creation goes on without, such as the length of a VARCHAR. */
public final class Omissions {
  private Omissions() {}

  public static List<RenderOmission> of(Operation<?> operation, boolean asText) {
    return Stream.concat(ofColumns(operation, asText).stream(), unstated(operation).stream())
        .toList();
  }

  /** What a read found beside the declaration that it was converted to. */
  private static <T> Optional<RenderOmission> unstated(Operation<T> operation) {
    if (!(operation.change() instanceof Change.Create<T>(T declared))) {
      return Optional.empty();
    }
    Model<T> model = operation.rules().model();
    return (declared instanceof YdbTable table
            ? RowTableProperties.SHAPE.unstated(table.properties())
            : model.shape().unstated(declared))
        .map(what ->
            omission(
                model.noun(), operation.subject().path().dotted(), "undeclarable settings", what));
  }

  private static RenderOmission omission(String kind, String name, String property, Reason detail) {
    return RenderOmission.newBuilder()
        .setReason("unsupported")
        .setKind(kind)
        .setName(name)
        .setProperty(property)
        .setDetail(detail.line())
        .build();
  }

  private static List<RenderOmission> ofColumns(Operation<?> operation, boolean asText) {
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
              omission(
                  "column",
                  table.dotted() + "." + column.name(),
                  property,
                  Reason.of("%s", Reason.term(detail)))));
    }
    return omissions;
  }
}
