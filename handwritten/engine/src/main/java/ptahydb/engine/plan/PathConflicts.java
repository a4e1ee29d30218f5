package ptahydb.engine.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ptahydb.engine.Families;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;

/** One path holds one object of any kind, and no object holds children. */
public final class PathConflicts {
  private PathConflicts() {}

  public static List<Refusal> among(Collection<Subject> subjects) {
    List<Subject> declared =
        subjects.stream().filter(subject -> !Families.isDatabaseWide(subject.kind())).toList();
    List<Refusal> conflicts = new ArrayList<>();
    Map<SchemePath, Subject> holders = new HashMap<>();
    for (Subject subject : declared) {
      Subject other = holders.putIfAbsent(subject.path(), subject);
      if (other != null) {
        conflicts.add(Refusal.invalid("%s and %s take the same path", other, subject));
      }
    }
    for (Subject subject : declared) {
      for (SchemePath directory : subject.path().ancestors()) {
        Subject other = holders.get(directory);
        if (other != null) {
          conflicts.add(Refusal.invalid("%s lies below %s, which is no directory", subject, other));
        }
      }
    }
    return conflicts;
  }

  public static void refuse(Collection<Subject> declared) {
    for (Refusal conflict : among(declared)) {
      throw conflict;
    }
  }
}
