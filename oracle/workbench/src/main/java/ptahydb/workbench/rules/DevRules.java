package ptahydb.workbench.rules;

import static ptahydb.wire.DevCleanup.Outcome.CLEANED;
import static ptahydb.wire.DevCleanup.Outcome.REFUSED;
import static ptahydb.wire.DevCleanup.Outcome.UNKNOWN;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Provisioning, cleaning and guarding a dev database. */
record DevRules(Rpcs rpcs) {
  private static final String PROVISIONING = "database.dev";
  private static final String CLEANUP = "database.dev-cleanup";
  private static final Pattern URL =
      Pattern.compile(
          "(?<scheme>[a-zA-Z][a-zA-Z0-9+.-]*):(//((?<user>[^/?#]*)@)?(?<host>[^/?#]*))?.*");

  Rpcs.Rules rulesOf(String rpc) {
    return switch (rpc) {
      case "ProvisionDevDatabase" ->
          rpcs.offline(PROVISIONING, DevRules::provisionRequest, DevRules::provisionReply);
      case "ReleaseDevDatabase" ->
          rpcs.offline(
              PROVISIONING, (_, request) -> request.all(Syntax.DEV_TEXT, "lease"), (_, _) -> {});
      case "ListDevObjects" ->
          rpcs.inSession(
              CLEANUP,
              "session_id",
              (_, request) -> scope(request),
              (_, reply) -> objects(reply.present("complete"), "objects"));
      case "CleanDevDatabase" ->
          rpcs.inSession(
              CLEANUP,
              "session_id",
              (_, request) -> scope(request.present("request_id")),
              DevRules::cleanReply);
      default ->
          rpcs.offline("database.dev-replay-guard", DevRules::guardRequest, DevRules::guardReply);
    };
  }

  private static void provisionRequest(Target target, Field request) {
    request.optional(Syntax.DEV_TEXT, "spec", "address");
    target.needsOffer("database.dev-realms", request, "address");
    for (Field address : request.given("address")) {
      request.absent("beside an address", "spec");
      address.must(!part(address, "host").isEmpty(), "must have a scheme and a host");
    }
  }

  private static void provisionReply(Target target, Field reply) {
    if (reply.has("refusal")) {
      reply.absent("beside a refusal", "lease", "url").specified("refusal.kind");
      reply.all(Syntax.DEV_TEXT, "refusal.reason").all(Syntax.NOT_BLANK, "refusal.reason");
      return;
    }
    Field url = reply.all(Syntax.DEV_TEXT, "lease", "url").at("url");
    url.must(!part(url, "scheme").isEmpty(), "must have a scheme");
    Field origin = target.message().at("address");
    url.must(
        part(url, "user").isEmpty() || part(url, "user").equals(part(origin, "user")),
        "must hold no credential but the operator's");
    url.must(
        !origin.isSet()
            || (part(url, "scheme").equalsIgnoreCase(part(origin, "scheme"))
                && part(url, "host").equals(part(origin, "host"))),
        "must keep the scheme and the host of the request's address");
  }

  private static String part(Field url, String name) {
    Matcher parts = URL.matcher(url.text());
    return parts.matches() && parts.group(name) != null ? parts.group(name) : "";
  }

  private static void scope(Field request) {
    request.all(Syntax.TEXT, "schemas").names("schemas");
  }

  private static void objects(Field reply, String list) {
    for (Field object : reply.uniqueBy(list, "object")) {
      object.present("object.kind", "object.name").optional(Syntax.SHORT_LINE, "refusal");
    }
  }

  private static void cleanReply(Target target, Field reply) {
    reply.keeps(target.message(), "request_id").optional(Syntax.SHORT_LINE, "message");
    if (reply.at("outcome").is(UNKNOWN, CLEANED, REFUSED).holds(REFUSED)) {
      reply.present("blocking").each("blocking").forEach(object -> object.present("refusal"));
      objects(reply, "blocking");
    } else {
      reply.absent("unless the cleanup is refused", "blocking");
    }
  }

  private static void guardRequest(Target target, Field request) {
    Field scope = request.all(Syntax.NOT_BLANK, "statements").at("scope");
    if (scope.has("server")) {
      scope.absent("on a server that the run owns", "databases");
    } else {
      scope.absent("unless the run owns the server", "provisioned");
    }
    target.needsOffer("database.dev-replay-trust", scope, "trusted_sql");
    scope.optional(Syntax.TEXT, "database");
  }

  private static void guardReply(Target target, Field reply) {
    reply
        .at("verdicts")
        .answers(
            target.message().each("statements"),
            (verdict, _) -> {
              if (verdict.has("refused")) {
                verdict.all(Syntax.SHORT_LINE, "operation");
              } else {
                verdict.absent("on an accepted statement", "operation");
              }
            });
  }
}
