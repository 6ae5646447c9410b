// What this processor offers beyond its baseline.
#pragma once

namespace pointmill::kernels {

struct CpuFeatures {
  bool adx = false;   ///< With BMI2.
  bool sha = false;   ///< With SSE4.1.
  bool avx2 = false;  ///< With BMI and BMI2.
  bool ifma = false;  ///< With the rest of what ifma_begin.hpp turns on.
};

CpuFeatures detect_cpu_features();

/// All false until static initialisation has run, which is slower but still right.
extern const CpuFeatures cpu_features;

}  // namespace pointmill::kernels
