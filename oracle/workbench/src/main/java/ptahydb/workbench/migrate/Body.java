package ptahydb.workbench.migrate;

import static java.util.stream.Collectors.joining;

import java.util.List;
import ptahydb.wire.AssertionVerdict;
import ptahydb.wire.MigrationSplit;
import ptahydb.wire.MigrationUnit;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitMigrationRequest;
import ptahydb.wire.SplitRefusal;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;

/** A migration file as the provider divides it. */
record Body(Script script, List<MigrationUnit> units, Directives directives) {

  /** Refuses a file that the provider will not run, or whose check it will not. */
  static Body split(Host host, Script script) {
    Directives directives = Directives.of(host, script);
    if (script.body().isEmpty()) {
      return new Body(script, List.of(), directives);
    }
    var request =
        SplitMigrationRequest.newBuilder().setEngine(host.engine().getId()).setBody(script.body());
    directives.checks().forEach(check -> request.addAssertions(check.assertion()));
    MigrationSplit split = host.call(ProviderGrpc.getSplitMigrationMethod(), request.build());
    if (split.hasRefusal()) {
      SplitRefusal refusal = split.getRefusal();
      throw new Failure(
          "%s cannot run: the provider refuses \"%s\": %s",
          script.file(),
          request.getBodyBytes().substring(refusal.getStart(), refusal.getEnd()).toStringUtf8(),
          refusal.getReason());
    }
    for (AssertionVerdict verdict : split.getAssertionsList()) {
      if (!verdict.getReadOnly()) {
        throw new Failure(
            "%s: a check must be one read-only SELECT: %s", script.file(), verdict.getReason());
      }
    }
    return new Body(script, split.getUnitsList(), directives);
  }

  /** What an unfinished revision records, so that a resume can tell the same units were applied. */
  String checksumAfter(long applied) {
    return applied == 0
        ? script.checksum()
        : "partial:"
            + Script.digest(
                units.stream().limit(applied).map(MigrationUnit::getSource).collect(joining()));
  }
}
