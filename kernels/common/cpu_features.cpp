#include "kernels/common/cpu_features.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pointmill::kernels {

CpuFeatures detect_cpu_features() {
  CpuFeatures features;
#ifdef __x86_64__
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0) return features;
  // The built-in tests also ask whether the operating system saves the vector registers.
  __builtin_cpu_init();
  features.adx = (ebx & bit_ADX) != 0 && (ebx & bit_BMI2) != 0;
  features.sha = (ebx & bit_SHA) != 0 && __builtin_cpu_supports("sse4.1");
  features.avx2 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && (ebx & bit_BMI2) != 0;
  features.ifma = features.adx && __builtin_cpu_supports("bmi") &&
                  __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
  return features;
}

const CpuFeatures cpu_features = detect_cpu_features();

}  // namespace pointmill::kernels
