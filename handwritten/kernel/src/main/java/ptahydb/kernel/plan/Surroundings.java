package ptahydb.kernel.plan;

import java.util.Optional;
import java.util.Set;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;

/**
 * The rest of both schemas, changed or not, for a rule about one object that depends on others. It
 * holds every standalone family, and in a comparison the facets that a family {@linkplain
 * FamilyRules#consults consults}. What the host did not send is unread.
 */
public interface Surroundings {
  <T> Side<T> declared(FamilyRules<T> rules);

  <T> Side<T> held(FamilyRules<T> rules);

  /**
   * What lies outside the directories that the command selects, of a family that is {@linkplain
   * FamilyRules#assessedUnchanged assessed unchanged}. A plan may not touch these.
   */
  <T> Side<T> heldElsewhere(FamilyRules<T> rules);

  Set<SchemePath> declaredTables();

  default boolean declaresTable(SchemePath path) {
    return declaredTables().contains(path);
  }

  /** Empty where a schema file stands for the database. */
  String databasePath();

  /** Why the database may hold an object that is neither held nor held elsewhere, if it may. */
  default Optional<Reason> whyIncomplete(FamilyRules<?> rules) {
    Side<?> held = held(rules);
    if (!held.unread().isEmpty() || held.whyIncomplete().isEmpty()) {
      return held.whyIncomplete();
    }
    return heldElsewhere(rules).whyIncomplete();
  }
}
