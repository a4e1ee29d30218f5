package ptahydb.workbench.lint;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ptahydb.wire.CheckLintRequest;
import ptahydb.wire.LintFinding;
import ptahydb.wire.LintRule;
import ptahydb.wire.LintSource;
import ptahydb.wire.LintStatement;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitLint;
import ptahydb.wire.SplitLintRequest;
import ptahydb.workbench.host.Host;

/** Files as the provider split them, ready for its rules. */
public record LintRun(Host host, List<LintSource> sources, SplitLint split) {
  public static LintRun of(Host host, List<LintSource> sources) {
    host.require("lint.migrations", "reading SQL files");
    var request =
        SplitLintRequest.newBuilder().setEngine(host.engine().getId()).addAllSources(sources);
    return new LintRun(
        host, sources, host.call(ProviderGrpc.getSplitLintStatementsMethod(), request.build()));
  }

  public List<LintStatement> statements(int file) {
    return split.getFiles(file).getStatementsList();
  }

  /** The check of every file under the enabled rules, for no target yet. */
  public CheckLintRequest.Builder request(Predicate<String> enabled) {
    var request = CheckLintRequest.newBuilder().setEngine(host.engine().getId());
    host.engine().getLintRulesList().stream()
        .map(LintRule::getCode)
        .filter(enabled)
        .forEach(request::addCodes);
    Map<Long, Long> halves =
        sources.stream()
            .collect(Collectors.groupingBy(LintSource::getVersion, Collectors.counting()));
    for (int i = 0; i < sources.size(); i++) {
      LintSource source = sources.get(i);
      request.addFiles(
          split.getFiles(i).toBuilder()
              .setName(source.getName())
              .setVersion(source.getVersion())
              .setUp(source.getUp())
              .setDown(source.getDown())
              .setRepeatable(source.getRepeatable())
              .setHasPair(
                  source.getVersion() > 0 && halves.getOrDefault(source.getVersion(), 0L) > 1));
    }
    return request;
  }

  public List<LintFinding> check(CheckLintRequest.Builder request) {
    return request.getCodesCount() == 0
        ? List.of()
        : host.call(ProviderGrpc.getCheckLintMigrationsMethod(), request.build()).getFindingsList();
  }

  /** Gives a finding its file and line from the split, and its severity from the catalog. */
  public Finding placed(LintFinding finding) {
    int statement = finding.getStatement();
    return new Finding(
        sources.get(finding.getFile()).getName(),
        statement < 0 ? 1 : statements(finding.getFile()).get(statement).getLine(),
        finding.getCode(),
        host.engine().getLintRulesList().stream()
            .anyMatch(rule ->
                rule.getCode().equals(finding.getCode())
                    && rule.getSeverity() == LintRule.Severity.ERROR),
        finding.getMessage());
  }
}
