package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.Span;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.type.LiteralReader;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads {@code key = value} lists. What a key means and takes is the binder's to say. */
public final class Settings {
  private Settings() {}

  /** Reads {@code WITH (...)} if it comes next. */
  public static List<Entry> with(Cursor in) {
    return in.accept("WITH") ? list(in) : List.of();
  }

  public static List<Entry> list(Cursor in) {
    List<Entry> entries = new ArrayList<>();
    in.eachInParentheses(() -> entries.add(entry(key(in), in)));
    return entries;
  }

  /** Reads what follows an ALTER's SET: {@code (key = value, ...)}, or one {@code key value}. */
  static List<Entry> afterSet(Cursor in, BiFunction<String, Cursor, Entry> value) {
    return in.sees("(")
        ? in.list(() -> value.apply(key(in), in))
        : List.of(value.apply(in.name().toLowerCase(Locale.ROOT), in));
  }

  /** Reads {@code key =}. YDB takes a key in any case. */
  public static String key(Cursor in) {
    String key = in.name().toLowerCase(Locale.ROOT);
    in.expect("=");
    return key;
  }

  /** Reads a value: a bare word such as ENABLED, or a literal. */
  public static Entry entry(String key, Cursor in) {
    if (in.peek().isName() && !in.peek(1).is("(")) {
      return new Entry(key, Declaration.text(in.name()));
    }
    Form form = in.peek().kind() == Token.Kind.NUMBER ? Form.NUMBER : Form.TEXT;
    try {
      Literal literal = LiteralReader.next(in);
      return new Entry(key, new Scalar(form, literal.text(), Span.NOWHERE));
    } catch (Refusal refusal) {
      throw YqlFault.at(in.peek(), refusal.about("invalid %s", term(key)));
    }
  }
}
