package ptahydb.sandbox.yql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.yql.ObjectStatement.Kind;
import ptahydb.sandbox.yql.ObjectStatement.Verb;

/** Reads the statements that all objects with options share. */
record ObjectParser(
    Tokens in, SchemePath prefix, Supplier<List<Setting>> settings, Supplier<Clause> column) {

  Optional<Statement> statement() {
    for (Verb verb : Verb.values()) {
      for (Kind kind : Kind.values()) {
        if (in.accept((verb + " " + kind).replace('_', ' '))) {
          return Optional.of(new Statement.OnObject(rest(verb, kind)));
        }
      }
    }
    return Optional.empty();
  }

  private ObjectStatement rest(Verb verb, Kind kind) {
    boolean creates = verb == Verb.CREATE || verb == Verb.CREATE_OR_REPLACE;
    boolean guarded = in.accept(creates ? "IF NOT EXISTS" : "IF EXISTS");
    String name = in.name();
    List<Clause> columns = List.of();
    List<Setting> stated = new ArrayList<>();
    List<String> reset = new ArrayList<>();
    if (creates || (verb == Verb.ALTER && kind == Kind.SECRET)) {
      in.after("WITH", settings).ifPresent(stated::addAll);
    } else if (verb == Verb.ALTER && !in.at("AS")) {
      do {
        if (in.accept("RESET")) {
          reset.addAll(in.names());
        } else {
          stated.addAll(in.then("SET", settings));
        }
      } while (in.accept(","));
    }
    return new ObjectStatement(
        verb, kind, name, prefix.resolve(name), guarded, columns, stated, reset, Optional.empty());
  }
}
