// The header as strict C99, and a whole computation written in C.
#include <pointmill/pointmill.h>
#include <string.h>

int hash_and_sum_in_c(unsigned char sum[48]);

/// Hashes "abc" under RFC 9380's test tag, and sums 1 times that point. Returns the status.
int hash_and_sum_in_c(unsigned char sum[48]) {
  static const char dst[] = "QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
  const pointmill_bytes message = {"abc", 3};
  const unsigned char one[POINTMILL_SCALAR_SIZE] = {1};
  const pointmill_options options = {.size = sizeof options,
                                     .scalar_encoding = POINTMILL_SCALARS_LITTLE_ENDIAN};
  pointmill_engine* engine = NULL;
  pointmill_buffer* point = NULL;
  pointmill_buffer* result = NULL;

  pointmill_status status = pointmill_engine_new(NULL, &engine, NULL);
  if (status == POINTMILL_OK) {
    status = pointmill_hash(engine, "bls12-381-g1", &message, 1, dst, sizeof dst - 1, NULL, &point,
                            NULL);
  }
  if (status == POINTMILL_OK) {
    status = pointmill_msm(engine, "bls12-381-g1", pointmill_buffer_data(point),
                           pointmill_buffer_size(point), one, sizeof one, &options, &result, NULL);
  }
  if (status == POINTMILL_OK) memcpy(sum, pointmill_buffer_data(result), 48);
  pointmill_engine_free(engine);
  pointmill_buffer_free(point);
  pointmill_buffer_free(result);
  return (int)status;
}
