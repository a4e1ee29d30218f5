package ptahydb.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoTest {
  private final Memo<Integer, Integer> memo = new Memo<>();
  private final List<Integer> worked = new ArrayList<>();

  @Test
  void worksOnceForEachKey() {
    assertThat(IntStream.of(1, 2, 1, 2).map(this::doubled)).containsExactly(2, 4, 2, 4);
    assertThat(worked).containsExactly(1, 2);
  }

  @Test
  void keepsNoRefusal() {
    assertThatThrownBy(() ->
            memo.of(
                1,
                _ -> {
                  throw Refusal.invalid("no");
                }))
        .hasMessage("no");
    assertThat(doubled(1)).isEqualTo(2);
  }

  @Test
  void forgetsOldKeysAndStillLearnsNewOnes() {
    assertThat(IntStream.range(0, 5_000).map(this::doubled).sum()).isEqualTo(4_999 * 5_000);
    worked.clear();

    assertThat(IntStream.of(0, 0, -1, -1).map(this::doubled)).containsExactly(0, 0, -2, -2);
    assertThat(worked).containsExactly(0, -1);
  }

  private int doubled(int number) {
    return memo.of(
        number,
        key -> {
          worked.add(key);
          return 2 * key;
        });
  }
}
