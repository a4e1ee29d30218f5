package ptahydb.engine.common;

import java.util.List;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;

/**
 * A view, as it is declared or held.
 *
 * @param comment empty for none
 */
public record View(SchemePath path, String query, String comment) {

  public Subject subject() {
    return Subject.view(path);
  }

  public void validate() {
    var _ = creation();
  }

  /** YDB runs a view with the rights of who reads it, and wants that said. */
  public List<String> creation() {
    String create =
        Refusal.concerning(
            subject(),
            () -> {
              path.validate();
              return "CREATE VIEW "
                  + path.yql()
                  + " WITH (security_invoker = TRUE) AS\n"
                  + ViewQuery.alone(query)
                  + "\n";
            });
    return comment.isEmpty()
        ? List.of(create)
        : List.of(create, new Comment(subject(), comment).statement());
  }

  public static String drop(SchemePath path) {
    Refusal.checking(Subject.view(path), path::validate);
    return "DROP VIEW " + path.yql();
  }
}
