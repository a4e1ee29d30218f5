package ptahydb.plugin.rpc;

import static ptahydb.wire.LintFact.LINT_FACT_MISSING_PRIMARY_KEY;
import static ptahydb.wire.LintFact.LINT_FACT_REBUILD_DROP;
import static ptahydb.wire.LintFact.LINT_FACT_REBUILD_RENAME;
import static ptahydb.wire.LintFact.LINT_FACT_REQUIRED_CAPABILITY;
import static ptahydb.wire.LintFact.LINT_FACT_SAFETY_EFFECT;
import static ptahydb.wire.LintFact.LINT_FACT_STATEFUL_DROP;
import static ptahydb.wire.LintFact.LINT_FACT_STATEMENT_KIND;
import static ptahydb.wire.LintFact.LINT_FACT_UNIQUE_INDEX;

import java.util.EnumSet;
import java.util.List;
import ptahydb.engine.lint.Fact;
import ptahydb.engine.lint.rule.Need;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.wire.LintEffect;
import ptahydb.wire.LintFact;
import ptahydb.wire.LintImpact;
import ptahydb.wire.LintStatementClass;

/** The facts of a statement as the contract carries them. */
final class LintEffects {
  private LintEffects() {}

  /** The facts that this host may be told. */
  static List<LintFact> offered(Negotiated negotiated) {
    var facts = EnumSet.range(LINT_FACT_STATEFUL_DROP, LINT_FACT_SAFETY_EFFECT);
    if (negotiated.has(Feature.LINT_STATEMENT_FACTS.key())) {
      facts.addAll(EnumSet.range(LINT_FACT_STATEMENT_KIND, LINT_FACT_REQUIRED_CAPABILITY));
    }
    return List.copyOf(facts);
  }

  static List<LintEffect> of(List<Fact> facts, List<LintFact> wanted) {
    return facts.stream()
        .map(fact -> effect(fact).build())
        .filter(effect -> wanted.contains(effect.getFact()))
        .toList();
  }

  private static LintEffect.Builder effect(Fact fact) {
    var effect = LintEffect.newBuilder();
    return switch (fact) {
      case Fact.StatefulDrop drop ->
          effect
              .setFact(LINT_FACT_STATEFUL_DROP)
              .setKind(drop.kind().words())
              .setObject(drop.object());
      case Fact.UniqueIndex unique ->
          effect
              .setFact(LINT_FACT_UNIQUE_INDEX)
              .setObject(unique.index())
              .setTable(unique.table())
              .addAllColumns(unique.columns())
              .setClause("ADD INDEX")
              .setFailure("YDB: Duplicate key found");
      case Fact.RebuildDrop _ -> effect.setFact(LINT_FACT_REBUILD_DROP);
      case Fact.RebuildRename _ -> effect.setFact(LINT_FACT_REBUILD_RENAME);
      case Fact.SafetyEffect safety ->
          effect
              .setFact(LINT_FACT_SAFETY_EFFECT)
              .setImpact(LintImpact.valueOf("LINT_IMPACT_" + safety.impact()))
              .setReason(safety.reason().line());
      case Fact.Kind kind ->
          effect
              .setFact(LINT_FACT_STATEMENT_KIND)
              .setStatementClass(LintStatementClass.valueOf("LINT_STATEMENT_CLASS_" + kind.group()))
              .setKind(Reason.of("%s", Reason.term(kind.words())).line())
              .setObject(kind.object());
      case Fact.MissingKey(String table) ->
          effect.setFact(LINT_FACT_MISSING_PRIMARY_KEY).setTable(table);
      case Fact.Requires(Need need) ->
          effect
              .setFact(LINT_FACT_REQUIRED_CAPABILITY)
              .setCapability(need.capability().key())
              .setTable(need.table())
              .setKind(need.kind())
              .setObject(need.object())
              .setClause(need.clause());
    };
  }
}
