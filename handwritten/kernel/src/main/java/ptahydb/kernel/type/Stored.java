package ptahydb.kernel.type;

import java.util.Arrays;

/** A value as YDB stores it: one alternative for each field of {@code Ydb.Value} a literal uses. */
public sealed interface Stored {
  /** {@code bool_value}. */
  record Bool(boolean value) implements Stored {}

  /** {@code int32_value}. */
  record Int32(int value) implements Stored {}

  /** {@code uint32_value}, as its bits. */
  record Uint32(int value) implements Stored {}

  /** {@code int64_value}. */
  record Int64(long value) implements Stored {}

  /** {@code uint64_value}, as its bits. */
  record Uint64(long value) implements Stored {}

  /** {@code float_value}. */
  record Float32(float value) implements Stored {}

  /** {@code double_value}. */
  record Float64(double value) implements Stored {}

  /** {@code text_value}. */
  record Text(String value) implements Stored {}

  /** {@code low_128} and {@code high_128}. */
  record Bits128(long low, long high) implements Stored {}

  /** {@code bytes_value}. */
  final class Bytes implements Stored {
    private final byte[] value;

    public Bytes(byte[] value) {
      this.value = value.clone();
    }

    public byte[] value() {
      return value.clone();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Bytes bytes && Arrays.equals(value, bytes.value);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(value);
    }
  }
}
