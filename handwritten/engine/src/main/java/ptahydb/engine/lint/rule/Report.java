package ptahydb.engine.lint.rule;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;

/** Where a rule says what it found in one statement. */
public final class Report {
  /** What a finding is about: a table, a column of one, or with both empty the statement. */
  public record Subject(String table, String column) {}

  /** A finding that is kept if it still stands at the end of its file. */
  public record Draft(Reason message, Subject subject, BooleanSupplier stands) {}

  private final Consumer<Draft> drafts;
  private final Subject subject;
  private final BooleanSupplier stands;

  public Report(Consumer<Draft> drafts) {
    this(drafts, new Subject("", ""), () -> true);
  }

  private Report(Consumer<Draft> drafts, Subject subject, BooleanSupplier stands) {
    this.drafts = drafts;
    this.subject = subject;
    this.stands = stands;
  }

  Report about(String table) {
    return about(table, "");
  }

  Report about(String table, String column) {
    return new Report(drafts, new Subject(table, column), stands);
  }

  /** For what a later statement of the file can put right. */
  Report ifAtEnd(BooleanSupplier condition) {
    return new Report(drafts, subject, condition);
  }

  void say(@CompileTimeConstant String template, Mention... mentions) {
    drafts.accept(new Draft(Reason.of(template, mentions), subject, stands));
  }
}
