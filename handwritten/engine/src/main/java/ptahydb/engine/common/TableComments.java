package ptahydb.engine.common;

import static ptahydb.kernel.Reason.number;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.Tables;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableAttribute;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;

/** The comments among a table's attributes. */
public final class TableComments {

  private static final int MAX_TABLE_BYTES = 10_240;

  /** Whether an attribute is a comment does not depend on whose it is. */
  private static final SchemePath ANY_TABLE = SchemePath.of("");

  private TableComments() {}

  /** Those of the table and of its columns and common indexes. YDB keeps a dropped part's too. */
  public static List<Comment> of(SchemePath path, YdbTable table) {
    return ofParts(
        table,
        table.properties().attributes().stream()
            .flatMap(attribute -> Comment.of(path, attribute).stream())
            .toList());
  }

  /** The comments that have their object in this table. */
  public static List<Comment> ofParts(YdbTable table, List<Comment> comments) {
    if (comments.isEmpty()) {
      return comments;
    }
    Set<String> columns = Tables.columns(table).keySet();
    return comments.stream()
        .filter(comment ->
            !comment.text().isEmpty()
                && switch (comment.subject().kind()) {
                  case Subject.COLUMN -> columns.contains(comment.subject().part());
                  case Subject.INDEX ->
                      Tables.index(table, comment.subject().part())
                          .filter(index -> IndexKinds.isCommon(index.kind()))
                          .isPresent();
                  default -> true;
                })
        .toList();
  }

  public static YdbTable with(YdbTable table, List<Comment> comments) {
    return comments.isEmpty()
        ? table
        : Tables.with(
            table,
            YdbTable.PROPERTIES,
            with(table.properties(), comments.stream().map(Comment::attribute)));
  }

  /** The settings with their other attributes only: a comment is never a setting of its table. */
  public static RowTableProperties without(RowTableProperties properties) {
    return with(properties, Stream.empty());
  }

  private static RowTableProperties with(
      RowTableProperties properties, Stream<TableAttribute> comments) {
    List<TableAttribute> attributes =
        Stream.concat(
                properties.attributes().stream()
                    .filter(attribute -> Comment.of(ANY_TABLE, attribute).isEmpty()),
                comments)
            .sorted(Comparator.comparing(TableAttribute::name))
            .toList();
    return RowTableProperties.SHAPE
        .edit(properties)
        .set(RowTableProperties.ATTRIBUTES, attributes)
        .build();
  }

  public static void validate(YdbTable table, List<Comment> comments) {
    comments.forEach(Comment::validate);
    if (comments.isEmpty()) {
      return;
    }
    Subject first = comments.getFirst().subject();
    if (Tables.storedByColumn(table)) {
      throw Refusal.unsupported(
          "%s has a comment, and YDB keeps no attribute on a column table; remove it", first);
    }
    int bytes = comments.stream().mapToInt(Comment::bytes).sum();
    if (bytes > MAX_TABLE_BYTES) {
      throw Refusal.unsupported(
          "the comments of table %s take %s bytes with their attributes' names, and a table holds %s",
          first.path(), number(bytes), number(MAX_TABLE_BYTES));
    }
  }
}
