package ptahydb.sandbox.yql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.value.Bytes;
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
    List<Clause> columns =
        creates && kind == Kind.EXTERNAL_TABLE ? in.parenthesized(column) : List.of();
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
    Optional<ObjectStatement.Body> body =
        kind == Kind.STREAMING_QUERY && (creates || in.at("AS"))
            ? Optional.of(in.then("AS DO BEGIN", this::body))
            : Optional.empty();
    return new ObjectStatement(
        verb, kind, name, prefix.resolve(name), guarded, columns, stated, reset, body);
  }

  /** The sandbox runs no such query, so it reads only as much as tells what the query names. */
  private ObjectStatement.Body body() {
    var text = new StringBuilder();
    List<SchemePath> paths = new ArrayList<>();
    SchemePath base = prefix;
    int row = 0;
    int column = 0;
    for (int depth = 0; depth > 0 || !in.accept("END DO"); ) {
      if (in.peek().sort() == Token.Sort.END) {
        throw in.unexpected("END DO");
      }
      depth += in.at("DO BEGIN") ? 1 : in.at("END DO") ? -1 : 0;
      if (in.at("PRAGMA TablePathPrefix")) {
        base = SchemePath.DATABASE.resolve(Bytes.toText(in.peek(3).text()));
      }
      Token token = in.next();
      if (Stream.of("FROM", "JOIN", "INTO").anyMatch(token::is)
          && in.atName()
          && (token.is("INTO") || !in.peek(1).is("("))) {
        paths.add(base.resolve(in.peek().text()));
      }
      text.append(token.at().getRow() == row && token.at().getColumn() == column ? "" : " ")
          .append(token.source());
      row = token.at().getRow();
      column = token.at().getColumn() + token.source().length();
    }
    return new ObjectStatement.Body(text + " ", paths);
  }
}
