package ptahydb.sandbox.yql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.yql.ObjectStatement.Verb;
import ptahydb.sandbox.yql.Token.Sort;

/** Reads the statements on async replications and transfers. A lambda is kept, and never run. */
record FollowerParser(Tokens in, SchemePath prefix, Supplier<List<Setting>> settings) {
  Optional<Statement> statement() {
    for (Verb verb : List.of(Verb.CREATE, Verb.ALTER, Verb.DROP)) {
      boolean transfer = in.accept(verb + " TRANSFER");
      if (transfer || in.accept(verb + " ASYNC REPLICATION")) {
        return Optional.of(new Statement.OnFollower(rest(verb, transfer)));
      }
    }
    return Optional.empty();
  }

  private FollowerStatement rest(Verb verb, boolean transfer) {
    SchemePath path = prefix.resolve(in.name());
    List<FollowerStatement.Item> items = List.of();
    Optional<String> lambda = Optional.empty();
    List<Setting> stated = new ArrayList<>();
    if (verb == Verb.CREATE) {
      items =
          transfer
              ? List.of(in.then("FROM", () -> item("TO")))
              : in.then("FOR", () -> in.separated(() -> item("AS")));
      lambda = transfer ? Optional.of(in.then("USING", this::lambda)) : lambda;
      in.after("WITH", settings).ifPresent(stated::addAll);
    } else if (verb == Verb.ALTER) {
      do {
        in.expect("SET");
        if (transfer && in.accept("USING")) {
          lambda = Optional.of(lambda());
        } else {
          stated.addAll(settings.get());
        }
      } while (in.accept(","));
    }
    return new FollowerStatement(
        verb, transfer, path, items, lambda, stated, verb == Verb.DROP && in.accept("CASCADE"));
  }

  private FollowerStatement.Item item(String link) {
    return new FollowerStatement.Item(in.name(), prefix.resolve(in.then(link, in::name)));
  }

  private String lambda() {
    int start = in.position();
    skip("(", ")");
    in.expect("- >");
    if (in.at("{")) {
      skip("{", "}");
    } else {
      skip("(", ")");
    }
    return in.writtenSince(start);
  }

  private void skip(String opening, String closing) {
    in.expect(opening);
    for (int depth = 1; depth > 0; ) {
      if (in.peek().sort() == Sort.END) {
        throw in.unexpected(closing);
      }
      Token token = in.next();
      depth += token.is(opening) ? 1 : token.is(closing) ? -1 : 0;
    }
  }
}
