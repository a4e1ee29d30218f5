package ptahydb.sandbox.yql;

import java.util.LinkedHashMap;
import java.util.Map;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Token.Sort;

/** Reads type names. */
final class TypeParser {
  private final Tokens in;

  TypeParser(Tokens in) {
    this.in = in;
  }

  YqlType type() {
    YqlType type = named();
    return in.accept("?") ? new YqlType.Maybe(type) : type;
  }

  private YqlType named() {
    if (in.accept("OPTIONAL <")) {
      return new YqlType.Maybe(item());
    }
    if (in.accept("LIST <")) {
      return new YqlType.ListOf(item());
    }
    if (in.accept("TUPLE <")) {
      return new YqlType.Tuple(in.until(">", this::type));
    }
    if (in.accept("STRUCT <")) {
      var members = new LinkedHashMap<String, YqlType>();
      in.until(">", () -> Map.entry(memberName(), in.then(":", this::type)))
          .forEach(member -> members.put(member.getKey(), member.getValue()));
      return new YqlType.Struct(members);
    }
    if (in.accept("DECIMAL (")) {
      return decimalParameters();
    }
    Token name = in.next(Sort.WORD, "a type");
    return Primitive.named(name.text())
        .orElseThrow(() -> name.error("Unknown simple type '" + name.text() + "'"));
  }

  /** Reads the precision, the scale and the closing parenthesis. */
  YqlType.Decimal decimalParameters() {
    var decimal = new YqlType.Decimal(digitCount(), in.then(",", this::digitCount));
    in.expect(")");
    return decimal;
  }

  private int digitCount() {
    if (!in.peek().text().matches("\\d{1,3}")) {
      throw in.unexpected("a number of digits");
    }
    return Integer.parseInt(in.next().text());
  }

  private String memberName() {
    return in.peek().sort() == Sort.STRING ? Bytes.toText(in.next().text()) : in.name();
  }

  private YqlType item() {
    YqlType item = type();
    in.expect(">");
    return item;
  }
}
