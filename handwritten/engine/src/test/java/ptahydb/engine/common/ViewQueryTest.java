package ptahydb.engine.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.SchemePath;

class ViewQueryTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT a>=1,b<>2 FROM t;;                # SELECT a >= 1 , b <> 2 FROM t
          SELECT a>>1,a<<2,a|<<3,a||'x  y'u        # SELECT a > > 1 , a << 2 , a |<< 3 , a || 'x  y'u
          SELECT 1.5e-3f/*c*/,@@a  b@@ -- d        # SELECT 1.5e-3f , @@a  b@@
          SELECT F::G(($x)->{return $x;}),`a  b`.c # SELECT F :: G ( ( $ x ) -> { return $ x ; } ) , `a  b` . c
          """)
  void aQueryIsStoredAsItsTokens(String written, String stored) {
    assertThat(ViewQuery.stored(written)).isEqualTo(stored);
    assertThat(ViewQuery.same(written, stored)).isTrue();
  }

  @Test
  void onlyThePrefixOfTheSessionIsTakenOff() {
    assertThat(ViewQuery.relativeTo("/local/r", "PRAGMA TablePathPrefix('/local/r');\nSELECT 1"))
        .isEqualTo("SELECT 1");
    String held = "PRAGMA TablePathPrefix = \"/local/realm\";\nSELECT * FROM t";
    assertThat(ViewQuery.relativeTo("/local/realm", held)).isEqualTo("SELECT * FROM t");
    assertThat(ViewQuery.relativeTo("/local", held)).isEqualTo(held);
  }

  @Test
  void aViewFollowsTheViewsThatItReads() {
    List<View> views =
        List.of(
            view("d/a", "SELECT b FROM `d/c` AS c JOIN `/local/d/b` AS b ON c.a = b.a"),
            view("d/b", "SELECT z FROM `d/c`"),
            view("d/c", "SELECT 1 AS z"),
            view("z", "SELECT * FROM `d/a`"));
    assertThat(View.inCreationOrder(views))
        .extracting(view -> view.path().name())
        .containsExactly("c", "b", "a", "z");
  }

  private static View view(String path, String query) {
    return new View(SchemePath.of(path), query, "");
  }
}
