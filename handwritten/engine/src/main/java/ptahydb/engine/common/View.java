package ptahydb.engine.common;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;

/**
 * A view, as it is declared or held.
 *
 * @param comment empty for none
 */
public record View(SchemePath path, String query, String comment) {

  /**
   * The views in their order, but each after those that it reads: YDB compiles a new view's query.
   */
  public static List<View> inCreationOrder(List<View> views) {
    Map<String, View> pending = new HashMap<>();
    views.forEach(view -> pending.put(view.path.toString(), view));
    if (pending.size() < views.size()) {
      return views;
    }
    List<View> ordered = new ArrayList<>();
    views.forEach(view -> place(view.path.toString(), pending, ordered));
    return ordered;
  }

  private static void place(String path, Map<String, View> pending, List<View> ordered) {
    View view = pending.remove(path);
    if (view == null) {
      return;
    }
    for (String source : ViewQuery.sources(view.query)) {
      place(source, pending, ordered);
      // The database is not known here, so any end of an absolute path may be a view's.
      for (int slash = source.startsWith("/") ? 0 : -1;
          slash >= 0;
          slash = source.indexOf('/', slash + 1)) {
        place(source.substring(slash + 1), pending, ordered);
      }
    }
    ordered.add(view);
  }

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
