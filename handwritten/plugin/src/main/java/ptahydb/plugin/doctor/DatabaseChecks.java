package ptahydb.plugin.doctor;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ptahydb.database.inspect.Directories;
import ptahydb.database.inspect.Finding;
import ptahydb.database.inspect.Inspector;
import ptahydb.database.lock.LockSurvey;
import ptahydb.database.session.Session;
import ptahydb.engine.table.IndexBuildRules;
import ptahydb.engine.table.RebuildMarks;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.plugin.doctor.Check.Topic;

/** What earlier and running commands of Ptah's have left in a database. */
record DatabaseChecks(Report report, Session session) {
  private static final Reason READ_RIGHTS =
      Reason.of(
          "a plan fails the same way: remove that cause, or keep the object out of the plan with --schemas");

  void examine() {
    Map<String, Long> holders = locks();
    report
        .attempt(Topic.SCHEMA, READ_RIGHTS, this::read)
        .ifPresent(findings -> {
          long tables = findings.stream().filter(Finding.Table.class::isInstance).count();
          report.add(
              Check.ok(
                  Topic.SCHEMA,
                  Reason.of("it reads as a plan reads it (tables: %s)", number(tables))));
          new HistoryChecks(report, session, holders.containsKey(LockSurvey.MIGRATIONS))
              .examine(findings);
          report
              .attempt(Topic.LEFTOVERS, READ_RIGHTS, () -> leftovers(findings))
              .orElse(List.of())
              .forEach(report::add);
        });
  }

  /** The first session on a realm makes its directory, which the doctor must not. */
  private List<Finding> read() {
    return isUnmadeRealm() ? List.of() : Inspector.read(session, List.of());
  }

  private boolean isUnmadeRealm() {
    return session.realm().isPresent()
        && session.connection().describePath(session.root()).isEmpty();
  }

  private Map<String, Long> locks() {
    var survey =
        report.attempt(
            Topic.LOCKS,
            Reason.of(
                "make ptah_locks a strict coordination node that this user may read and update; no apply or migration runs until then"),
            () -> LockSurvey.holders(session.connection(), session.root()));
    survey.ifPresent(node -> {
      if (node.isEmpty()) {
        report.add(
            Check.ok(Topic.LOCKS, Reason.of("there is no lock node yet; the first run makes it")));
      } else if (node.get().isEmpty()) {
        report.add(Check.ok(Topic.LOCKS, Reason.of("the lock node answers, and no lock is held")));
      }
    });
    Map<String, Long> holders = survey.<Map<String, Long>>flatMap(node -> node).orElse(Map.of());
    holders.forEach((lock, holder) ->
        report.add(
            Check.warning(
                Topic.LOCKS,
                Reason.of(
                    "lock %s is held by coordination session %s",
                    name(lock), term(Long.toUnsignedString(holder))),
                Reason.of(
                    "wait for that run of Ptah, or stop it; YDB frees the lock within seconds of its end"))));
    return holders;
  }

  private List<Check> leftovers(List<Finding> findings) {
    List<Check> checks = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding instanceof Finding.Leftover(SchemePath path, Reason why)) {
        checks.add(unfinished(Reason.of("scratch table %s: %s", path, why)));
      } else if (finding instanceof Finding.Table found) {
        unfinishedOn(found.path(), found.table().table(), checks);
      }
    }
    if (session.realm().isEmpty()) {
      new Directories(session)
          .entries(SchemePath.DEV_REALMS).keySet().stream()
              .map(realm -> realm(new SchemePath(SchemePath.DEV_REALMS, realm)))
              .forEach(checks::add);
    }
    return checks.isEmpty()
        ? List.of(
            Check.ok(Topic.LEFTOVERS, Reason.of("no scratch table, index or dev realm is left")))
        : checks;
  }

  private static void unfinishedOn(SchemePath path, YdbTable table, List<Check> checks) {
    if (RebuildMarks.of(table).isPresent()) {
      checks.add(unfinished(Reason.of("the rebuild of table %s is unfinished", path)));
    }
    table.indexes().stream()
        .map(YdbIndex::name)
        .filter(index -> index.startsWith(IndexBuildRules.successor("")))
        .map(index ->
            Reason.of("index %s of table %s is an unfinished replacement", name(index), path))
        .forEach(detail -> checks.add(unfinished(detail)));
  }

  private static Check unfinished(Reason detail) {
    return Check.warning(
        Topic.LEFTOVERS,
        detail,
        Reason.of(
            "unless an apply is running, run that schema apply again; drop nothing by hand first"));
  }

  private static Check realm(SchemePath path) {
    return Check.warning(
        Topic.LEFTOVERS,
        Reason.of("dev realm %s exists", path),
        Reason.of(
            "unless a run is using it, remove that directory with ydb scheme rmdir --recursive"));
  }
}
