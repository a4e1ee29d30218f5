package ptahydb.engine.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.number;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.generated.TableAttribute;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/**
 * The comment of a table, a column, an index or a view. YDB has none, so Ptah keeps it in a user
 * attribute of the table or the view.
 *
 * @param text empty for no comment
 */
public record Comment(Subject subject, String text) {

  private static final String KEY = "ptah.comment";
  private static final int MAX_KEY_BYTES = 100;
  private static final int MAX_TEXT_BYTES = 4096;

  /** The comment that an attribute of a table holds, if it is one of Ptah's. */
  public static Optional<Comment> of(SchemePath table, TableAttribute attribute) {
    String name = attribute.name();
    Optional<Subject> part =
        Stream.of(Subject.COLUMN, Subject.INDEX)
            .filter(kind -> name.startsWith(prefix(kind)) && name.length() > prefix(kind).length())
            .map(kind -> new Subject(kind, table, name.substring(prefix(kind).length())))
            .findAny();
    return (name.equals(KEY) ? Optional.of(Subject.table(table)) : part)
        .map(subject -> new Comment(subject, attribute.value().orElse("")));
  }

  public static String key(Subject subject) {
    return subject.isPart() ? prefix(subject.kind()) + subject.part() : KEY;
  }

  private static String prefix(String kind) {
    return KEY + "." + kind + ".";
  }

  TableAttribute attribute() {
    return new TableAttribute(key(subject), Optional.of(text));
  }

  /** What it takes of the room that a table has for attributes. */
  int bytes() {
    return size(key(subject)) + size(text);
  }

  public void validate() {
    Refusal.checking(
        Reason.of("the comment of %s", subject),
        () -> {
          subject.path().validate();
          if (!Set.of(Subject.TABLE, Subject.VIEW, Subject.COLUMN, Subject.INDEX)
              .contains(subject.kind())) {
            throw Refusal.unsupported(
                "YDB keeps comments only for tables, columns, indexes and views");
          }
          if (subject.isPart()) {
            SchemePath.validateElement(subject.part());
          }
          if (size(key(subject)) > MAX_KEY_BYTES) {
            throw Refusal.unsupported(
                "its attribute's name leaves %s bytes for the name; shorten that, or remove the comment",
                number(MAX_KEY_BYTES - size(prefix(subject.kind()))));
          }
          if (size(text) > MAX_TEXT_BYTES) {
            throw Refusal.unsupported(
                "it has %s bytes, and an attribute holds %s",
                number(size(text)), number(MAX_TEXT_BYTES));
          }
        });
  }

  /** Ptah's own statement, which only this provider runs. */
  public String statement() {
    validate();
    String path = subject.path().yql();
    String object =
        switch (subject.kind()) {
          case Subject.COLUMN -> path + "." + Yql.name(subject.part());
          case Subject.INDEX -> Yql.name(subject.part()) + " ON " + path;
          default -> path;
        };
    return "COMMENT ON "
        + subject.kind().toUpperCase(Locale.ROOT)
        + " "
        + object
        + " IS "
        + (text.isEmpty() ? "NULL" : Yql.text(text));
  }

  private static int size(String text) {
    return text.getBytes(UTF_8).length;
  }
}
