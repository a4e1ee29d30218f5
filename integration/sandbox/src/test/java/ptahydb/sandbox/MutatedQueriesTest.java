package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whatever the text, the sandbox runs it or refuses it by a rule of its own. */
class MutatedQueriesTest {
  private static final int ROUNDS = 450;

  /** Tokens have spaces between them, so that any can take the place of any other. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT DISTINCT name , COALESCE ( n , 0 ) * 2 AS m FROM t VIEW i WHERE ( id , n ) > ( 1 , NULL ) ORDER BY m DESC LIMIT 5 OFFSET 1",
          "SELECT n , COUNT ( * ) , SUM ( d ) , MAX ( at ) , AVG ( id ) FROM t GROUP BY n HAVING MIN ( name ) LIKE 'a%' ORDER BY COUNT ( id )",
          "SELECT a.id , b.* FROM t AS a LEFT JOIN ( SELECT n FROM t ) AS b ON a.id = b.n WHERE a.id IN [ 1 , 2 ] OR NOT ( a.n IS NULL )",
          "$v = 1.5 ; SELECT IF ( true , CAST ( $v AS Int8 ) , - 1 ) , Unwrap ( at ) - Interval('P1D') , LENGTH ( name || 'x' ) FROM t",
          "UPSERT INTO t ( id , name , d ) VALUES ( 3 , 'c' , Decimal('1.5',22,9) ) , ( 4 / 2 , NULL , NULL )",
          "UPDATE t SET n = CASE WHEN n BETWEEN 1 AND 2 THEN n % 2 ELSE 0 END WHERE id IN ( SELECT id FROM t )",
          "CREATE TABLE x ( k Uint32 NOT NULL , v Serial , w Utf8 DEFAULT 'a' , PRIMARY KEY ( k , w ) , INDEX j GLOBAL UNIQUE ON ( v ) ) "
              + "WITH ( PARTITION_AT_KEYS = ( ( 1 , 'a' ) , 2 ) ) ; DROP TABLE x",
          "ALTER TABLE t SET ( TTL = Interval('P1D') ON at , READ_REPLICAS_SETTINGS = 'ANY_AZ:1' ) , ALTER COLUMN n SET DEFAULT 1",
          "CREATE TOPIC p ( CONSUMER c WITH ( read_from = 1 ) ) WITH ( min_active_partitions = 2 ) ; DROP TOPIC p");

  @AutoClose private final Client client = new Client();

  @Test
  void neverFaults() {
    client.run(
        "CREATE TABLE t (id Int32, n Int32, name Utf8, at Timestamp, d Decimal(22, 9), PRIMARY KEY (id), INDEX i GLOBAL ON (name))",
        "INSERT INTO t (id, n, name, at) VALUES (1, 1, 'a', CurrentUtcTimestamp()), (2, NULL, NULL, NULL)");
    List<String> tokens = List.of(String.join(" ", QUERIES).split(" ", -1));
    var random = new Random(1);
    Map<String, String> faults = new TreeMap<>();
    int ran = 0;

    for (int round = 0; round < ROUNDS; round++) {
      String[] words = QUERIES.get(round % QUERIES.size()).split(" ", -1);
      words[random.nextInt(words.length)] =
          random.nextInt(8) == 0 ? "" : tokens.get(random.nextInt(tokens.size()));
      String query = String.join(" ", words);
      String outcome = client.attempt(query);
      ran += outcome.equals("SUCCESS") ? 1 : 0;
      if (outcome.startsWith("INTERNAL_ERROR") || outcome.contains("H2 refused")) {
        faults.put(outcome.lines().findFirst().orElseThrow(), query);
      }
    }
    assertThat(faults).isEmpty();
    assertThat(ran).isGreaterThan(ROUNDS / 50);
  }
}
