package ptahydb.plugin.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import ptahydb.database.inspect.Finding;
import ptahydb.engine.common.Comment;
import ptahydb.engine.common.TableComments;
import ptahydb.engine.common.View;
import ptahydb.generated.Feature;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.Change;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObjectComment;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.SQLView;

/**
 * The objects that travel in the host's own messages. The host compares and orders them, and takes
 * only text for a change of one.
 */
public final class CommonObjects {

  private CommonObjects() {}

  public static List<Kind> kinds(List<Feature> features) {
    var kinds = new ArrayList<>(List.of(Kind.VIEW, Kind.COMMENT, Kind.ROLE, Kind.GRANT));
    if (features.contains(Feature.SCHEMA_COMMON_ACCESS)) {
      kinds.addAll(List.of(Kind.OBJECT_OWNER, Kind.ROLE_MEMBERSHIP));
    }
    return kinds;
  }

  /**
   * The changes, with the views of each run of creations in an order that YDB takes. The host looks
   * for {@code shop.titles} in a query that says {@code `shop/titles`}, so it misses what a view in
   * a directory reads, and it asks no planner about views. A change keeps its id and may take the
   * view of a neighbour: the host checks a text unit's id and place, and never reads its text.
   */
  public static List<Change> withViewsInOrder(List<Change> changes) {
    List<Change> ordered = new ArrayList<>();
    while (ordered.size() < changes.size()) {
      List<Change> run =
          changes.subList(ordered.size(), changes.size()).stream()
              .takeWhile(change -> change.getCommonObject().hasCreateView())
              .toList();
      Map<View, CommonObjectChange> creations = new HashMap<>();
      List<View> views = new ArrayList<>();
      for (Change change : run) {
        views.add(view(change.getCommonObject().getCreateView().getView()));
        creations.put(views.getLast(), change.getCommonObject());
      }
      for (View view : View.inCreationOrder(views)) {
        ordered.add(
            changes.get(ordered.size()).toBuilder()
                .setCommonObject(Objects.requireNonNull(creations.get(view)))
                .build());
      }
      if (run.isEmpty()) {
        ordered.add(changes.get(ordered.size()));
      }
    }
    return ordered;
  }

  /** The statements of a change, without terminators. */
  public static List<String> statements(CommonObjectChange change, Capabilities target) {
    return switch (change.getOperationCase()) {
      case CREATE_VIEW -> {
        View view = view(change.getCreateView().getView());
        if (change.getCreateView().getReplace()) {
          throw Refusal.unsupported("YDB cannot replace %s in place", view.subject());
        }
        yield view.creation();
      }
      case DROP_VIEW -> List.of(View.drop(Identities.subject(change.getDropView()).path()));
      case SET_COMMENT -> List.of(comment(change.getSetComment()).statement());
      default -> List.of(AccessObjects.statement(change, target));
    };
  }

  /** A declared view, unless it says what YDB's views cannot. */
  public static View view(SQLView declared) {
    var view =
        new View(
            new SchemePath(declared.getSchema(), declared.getName()),
            declared.getBody(),
            declared.getComment());
    if (declared.getMaterialized()) {
      throw Refusal.unsupported("%s is materialized, and YDB has no such view", view.subject());
    }
    if (declared.getWithCheck() || declared.getCheckOptionValue() != 0) {
      throw Refusal.unsupported(
          "%s has WITH CHECK OPTION, and nothing is written through a YDB view; remove it",
          view.subject());
    }
    if (declared.getAttributesCount() > 0) {
      throw Refusal.unsupported(
          "%s has attributes, which a YDB view does not take; remove them", view.subject());
    }
    return view;
  }

  public static Comment comment(ObjectComment comment) {
    return new Comment(Identities.subject(comment.getObject()), comment.getText());
  }

  /** The comments of a table, its columns and its indexes. */
  public static List<Comment> comments(SchemePath path, DeclaredTable table) {
    return comments(
        path,
        table.getComment(),
        table.getColumnsList().stream()
            .map(one -> new Comment(Subject.column(path, one.getName()), one.getComment())),
        table.getIndexesList().stream()
            .map(one -> new Comment(Subject.index(path, one.getName()), one.getComment())));
  }

  static List<Comment> comments(SchemePath path, ObservedTable table) {
    return comments(
        path,
        table.getComment(),
        table.getColumnsList().stream()
            .map(one -> new Comment(Subject.column(path, one.getName()), one.getComment())),
        table.getIndexesList().stream()
            .map(one -> new Comment(Subject.index(path, one.getName()), one.getComment())));
  }

  private static List<Comment> comments(
      SchemePath path, String own, Stream<Comment> columns, Stream<Comment> indexes) {
    return Stream.of(Stream.of(new Comment(Subject.table(path), own)), columns, indexes)
        .flatMap(part -> part)
        .filter(comment -> !comment.text().isEmpty())
        .toList();
  }

  /**
   * Adds the views and the comments that a read found, which covers both kinds whole. The host
   * refuses a read with a comment on something that it does not report.
   */
  public static void observe(
      List<Finding> findings,
      String database,
      boolean withIndexes,
      ObservedCommonObjects.Builder observed) {
    List<Comment> comments = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding instanceof Finding.HeldView(View view)) {
        observed
            .addViewsBuilder()
            .setIdentity(Identities.reference(view.subject(), database))
            .setBody(view.query());
        comments.add(new Comment(view.subject(), view.comment()));
      } else if (finding instanceof Finding.Table table) {
        comments.addAll(TableComments.of(table.path(), table.table().table()));
      }
    }
    comments.stream()
        .filter(comment -> !comment.text().isEmpty())
        .filter(comment -> withIndexes || !comment.subject().kind().equals(Subject.INDEX))
        .forEach(comment ->
            observed
                .addCommentsBuilder()
                .setObject(Identities.reference(comment.subject(), database))
                .setText(comment.text()));
    for (Kind kind : List.of(Kind.VIEW, Kind.COMMENT)) {
      observed.addCoverageBuilder().setKind(kind).setKnowledge(ModelCoverages.COMPLETE);
    }
  }
}
