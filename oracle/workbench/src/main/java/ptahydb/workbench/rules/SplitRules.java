package ptahydb.workbench.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

/** SplitMigration. */
final class SplitRules {
  private SplitRules() {}

  static void reply(Target target, Field reply) {
    Field request = target.message();
    reply.all(Syntax.NOT_BLANK, "units.sql", "units.source").specified("units.placement");
    for (Field refusal : reply.given("refusal")) {
      reply.absent("beside a refusal", "units");
      refusal
          .between(0, request.text("body").getBytes(UTF_8).length, "end")
          .between(0, refusal.number("end"), "start")
          .all(Syntax.LINE, "reason");
    }
    reply.at("assertions").answers(request.each("assertions"), (verdict, _) -> verdict(verdict));
  }

  private static void verdict(Field verdict) {
    if (verdict.has("read_only")) {
      verdict.absent("on a read-only assertion", "reason");
    } else {
      verdict.all(Syntax.LINE, "reason");
    }
  }
}
