package ptahydb.workbench.migrate;

import java.util.ArrayList;
import java.util.List;
import ptahydb.wire.LintEffect;
import ptahydb.wire.LintImpact;
import ptahydb.wire.LintSource;
import ptahydb.wire.LintStatement;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.lint.LintRun;

/** Stops a run whose files hold a statement that Ptah or the provider calls destructive. */
final class SafetyGate {
  private SafetyGate() {}

  static void pass(Host host, List<Script> scripts) {
    LintRun run = LintRun.of(host, scripts.stream().map(SafetyGate::source).toList());
    List<String> findings = new ArrayList<>();
    for (int i = 0; i < scripts.size(); i++) {
      var common = new CommonLosses();
      for (LintStatement statement : run.statements(i)) {
        String place = scripts.get(i).file() + ":" + statement.getLine() + ": ";
        common.lossIn(statement).ifPresent(loss -> findings.add(place + loss));
        for (LintEffect effect : statement.getEffectsList()) {
          if (effect.getImpact() == LintImpact.LINT_IMPACT_DESTRUCTIVE) {
            findings.add(place + effect.getReason());
          }
        }
      }
    }
    if (!findings.isEmpty()) {
      throw new Failure(
          "review these destructive statements, then pass --allow-destructive: %s",
          String.join("; ", findings));
    }
  }

  private static LintSource source(Script script) {
    return LintSource.newBuilder()
        .setName(script.file().toString())
        .setSql(script.body())
        .setUp(true)
        .build();
  }
}
