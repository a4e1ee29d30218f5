package ptahydb.kernel.yql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.kernel.yql.Token.Kind;

class LexerTest {
  private static List<Token> tokens(String text) {
    var lexer = new Lexer(YqlText.of(text));
    List<Token> tokens = new ArrayList<>();
    for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
      tokens.add(token);
    }
    return tokens;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a.`b;c`->$x;          | a . `b;c` - > $x ;
          'a;\\''u "b"x         | 'a;\\''u "b" x
          'q''u'                | 'q' 'u'
          "x"pt"y"ux            | "x"pt "y"u x
          @@a;@@@@b@@@j@c       | @@a;@@@@b@@@j @ c
          0xfful 1.5e-3f 7ut-1  | 0xfful 1.5e-3f 7ut - 1
          0x1e+2                | 0x1e + 2
          a/*/*;*/b--c;         | a b
          `a``b`яя$             | `a``b` яя $
          """)
  void cutsTokens(String text, String expected) {
    assertThat(
            tokens(text).stream()
                .filter(Token::significant)
                .map(Token::text)
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          '\\x41\\101\\u044f\\U0001F600'u | AAя😀
          "\\q\\4\\"\\я"                  | q4"я
          @@a@@@@b\\n@@@                  | a@@b\\n@
          @@@a@@                          | @a
          @@@@                            | ~~
          @@@@@@@@                        | @@
          `a\\`b``c`                      | a`b`c
          """)
  void undoesQuoting(String token, String value) {
    assertThat(tokens(token)).singleElement().satisfies(t -> assertThat(t.value()).hasValue(value));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'\\x4'", "'\\1'", "'\\ud800'", "'\\U00110000'", "'\\xff'", "'a", "@@a@"})
  void aStringThatStandsForNoTextHasNoValue(String token) {
    assertThat(tokens(token)).singleElement().satisfies(t -> assertThat(t.value()).isEmpty());
  }

  @Test
  void settingsStandOnlyAtTheHead() {
    String text = "\ufeff--!a\r\n--!b\n-- c\n--!d";

    assertThat(tokens(text).stream().map(Token::kind).filter(kind -> kind != Kind.SPACE))
        .containsExactly(Kind.SETTING, Kind.SETTING, Kind.COMMENT, Kind.COMMENT);
    assertThat(new Lexer(YqlText.of("--!a"), false).next().kind()).isEqualTo(Kind.COMMENT);
  }

  @Test
  void countsLinesAndColumnsInBytes() {
    YqlText text = YqlText.of("я\r\n яx");

    assertThat(List.of(text.line(3), text.column(3))).containsExactly(1, 4);
    assertThat(List.of(text.line(7), text.column(7))).containsExactly(2, 4);
  }

  @Test
  void anyTextIsCoveredByTokensAndStaysOneTokenWhenWritten() {
    int[] alphabet = "'\"`@\\-/*;$!{}\n\r\t\0\177 01exupя😀".codePoints().toArray();
    var random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      int[] picked =
          random.ints(random.nextInt(12), 0, alphabet.length).map(n -> alphabet[n]).toArray();
      String text = new String(picked, 0, picked.length);

      assertThat(tokens(text).stream().map(Token::text).collect(Collectors.joining()))
          .isEqualTo(text);
      for (String written : List.of(Yql.text(text), Yql.name(text))) {
        assertThat(tokens(written).stream().map(token -> token.value().orElseThrow()))
            .containsExactly(text);
      }
    }
  }
}
