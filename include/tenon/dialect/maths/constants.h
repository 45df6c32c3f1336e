/* The constants of the maths functions, for the type TN_R. Written by tools/maths-constants.
 *
 * A number is the sum of its numbered parts. A polynomial is a Chebyshev fit, lowest term first. */
/* clang-format off */
#undef TN_LN2_1_
#undef TN_LN2_2_
#undef TN_LOG2_E_1_
#undef TN_LOG2_E_2_
#undef TN_LOG10_E_1_
#undef TN_LOG10_E_2_
#undef TN_LOG10_2_1_
#undef TN_LOG10_2_2_
#undef TN_HALF_PI_1_
#undef TN_HALF_PI_2_
#undef TN_HALF_PI_3_
#undef TN_TWO_OVER_PI_1_
#undef TN_TWO_THIRDS_1_
#undef TN_TWO_THIRDS_2_
#undef TN_EXP_POLYNOMIAL_
#undef TN_LOG_POLYNOMIAL_
#undef TN_POW_POLYNOMIAL_
#undef TN_SHORT_EXP_POLYNOMIAL_
#undef TN_SHORT_LOG_POLYNOMIAL_
#undef TN_SIN_POLYNOMIAL_
#undef TN_COS_POLYNOMIAL_
#undef TN_ASIN_POLYNOMIAL_
#undef TN_ATAN_POLYNOMIAL_
#undef TN_CBRT_POLYNOMIAL_
#undef TN_ERF_POLYNOMIAL_
#undef TN_ERFC_POLYNOMIAL_

#if TN_EITHER_(1, 0)

/* log(2) */
#define TN_LN2_1_ (0x1.62e43p-1F)
#define TN_LN2_2_ (-0x1.05c61p-29F)
/* 1 / log(2) */
#define TN_LOG2_E_1_ (0x1.715476p+0F)
#define TN_LOG2_E_2_ (0x1.4ae0cp-26F)
/* 1 / log(10) */
#define TN_LOG10_E_1_ (0x1.bcb7b2p-2F)
#define TN_LOG10_E_2_ (-0x1.5b235ep-27F)
/* log(2) / log(10) */
#define TN_LOG10_2_1_ (0x1.344136p-2F)
#define TN_LOG10_2_2_ (-0x1.ec10cp-27F)
/* pi / 2, in parts that are all positive so that sin(-0) is -0 */
#define TN_HALF_PI_1_ (0x1.921fb4p+0F)
#define TN_HALF_PI_2_ (0x1.4442dp-24F)
#define TN_HALF_PI_3_ (0x1.846988p-48F)
/* 2 / pi */
#define TN_TWO_OVER_PI_1_ (0x1.45f306p-1F)
/* 2 / 3 */
#define TN_TWO_THIRDS_1_ (0x1.555556p-1F)
#define TN_TWO_THIRDS_2_ (-0x1.555556p-26F)
/* (exp(x) - 1 - x) / x^2 */
#define TN_EXP_POLYNOMIAL_(x) TN_TERMS_5_(x, 0x1p-1F, 0x1.5554dcp-3F, 0x1.55551cp-5F, \
    0x1.120ba2p-7F, 0x1.6d0de8p-10F)
/* 2 (atanh(s) - s) / s^3 at x = s^2 */
#define TN_LOG_POLYNOMIAL_(x) TN_TERMS_3_(x, 0x1.55555cp-1F, 0x1.997c2ep-2F, 0x1.2ee65p-2F)
/* 2 (atanh(s) - s - s^3 / 3) / s^5 at x = s^2 */
#define TN_POW_POLYNOMIAL_(x) TN_TERMS_3_(x, 0x1.9999a4p-2F, 0x1.247a3p-2F, 0x1.d8071ep-3F)
/* (sin(r) - r) / r^3 at x = r^2 */
#define TN_SIN_POLYNOMIAL_(x) TN_TERMS_3_(x, -0x1.555552p-3F, 0x1.110bc8p-7F, -0x1.9a96f8p-13F)
/* (cos(r) - 1 + r^2 / 2) / r^4 at x = r^2 */
#define TN_COS_POLYNOMIAL_(x) TN_TERMS_3_(x, 0x1.555554p-5F, -0x1.6c1286p-10F, 0x1.9baff2p-16F)
/* (asin(s) - s) / s^3 at x = s^2 */
#define TN_ASIN_POLYNOMIAL_(x) TN_TERMS_6_(x, 0x1.555554p-3F, 0x1.33343p-4F, 0x1.6d5bbap-5F, \
    0x1.fd8da2p-6F, 0x1.18f91ep-6F, 0x1.13fed4p-5F)
/* (atan(t) - t) / t^3 at x = t^2 */
#define TN_ATAN_POLYNOMIAL_(x) TN_TERMS_6_(x, -0x1.555556p-2F, 0x1.9998f2p-3F, -0x1.247348p-3F, \
    0x1.c2d782p-4F, -0x1.51538ap-4F, 0x1.5a2b0ep-5F)
/* cbrt(1 + x) */
#define TN_CBRT_POLYNOMIAL_(x) TN_TERMS_4_(x, 0x1.0003a8p+0F, 0x1.55d50ep-2F, -0x1.d8297p-4F, \
    0x1.c93b7ap-5F)
/* erf(a) / a at x = a^2 */
#define TN_ERF_POLYNOMIAL_(x) TN_TERMS_7_(x, 0x1.20dd74p+0F, -0x1.81273ep-2F, 0x1.ce2d1p-4F, \
    -0x1.b7fabap-6F, 0x1.54127p-8F, -0x1.a45088p-11F, 0x1.4a569p-14F)
/* erfc(a) exp(a^2) (a + 4) at x = (a - 4) / (a + 4) */
#define TN_ERFC_POLYNOMIAL_(x) TN_TERMS_11_(x, 0x1.18932cp+0F, -0x1.f3fe32p-1F, 0x1.8be1bcp-1F, \
    -0x1.14eae6p-1F, 0x1.52d20ap-2F, -0x1.6457ep-3F, 0x1.38550ap-4F, -0x1.b187ap-6F, \
    0x1.a0abc4p-8F, -0x1.25c784p-14F, -0x1.46305ep-11F)
/* 2 / pi, for huge angles */
#define TN_QUARTER_TURNS_FROM_0_ 0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55
#define TN_QUARTER_TURNS_FROM_44_ 0x1.b727220a94fe1p-23, 0x1.d5f47d4d37703p-78
#define TN_QUARTER_TURNS_FROM_65_ 0x1.1054a7f09d5f4p-42, 0x1.f534ddc0db629p-96
#define TN_QUARTER_TURNS_FROM_86_ 0x1.fc2757d1f534ep-64, -0x1.1f924eb53361ep-119
#define TN_QUARTER_TURNS_FROM_107_ 0x1.7d1f534ddc0dbp-84, 0x1.8a5664f10e41p-138

#else

/* log(2) */
#define TN_LN2_1_ (0x1.62e42fefa39efp-1)
#define TN_LN2_2_ (0x1.abc9e3b39803fp-56)
/* 1 / log(2) */
#define TN_LOG2_E_1_ (0x1.71547652b82fep+0)
#define TN_LOG2_E_2_ (0x1.777d0ffda0d24p-56)
/* 1 / log(10) */
#define TN_LOG10_E_1_ (0x1.bcb7b1526e50ep-2)
#define TN_LOG10_E_2_ (0x1.95355baaafad3p-57)
/* log(2) / log(10) */
#define TN_LOG10_2_1_ (0x1.34413509f79ffp-2)
#define TN_LOG10_2_2_ (-0x1.9dc1da994fd21p-59)
/* pi / 2, in parts that are all positive so that sin(-0) is -0 */
#define TN_HALF_PI_1_ (0x1.921fb54442d18p+0)
#define TN_HALF_PI_2_ (0x1.1a62633145c06p-54)
#define TN_HALF_PI_3_ (0x1.c1cd129024e08p-107)
/* 2 / pi */
#define TN_TWO_OVER_PI_1_ (0x1.45f306dc9c883p-1)
/* 2 / 3 */
#define TN_TWO_THIRDS_1_ (0x1.5555555555555p-1)
#define TN_TWO_THIRDS_2_ (0x1.5555555555555p-55)
/* (exp(x) - 1 - x) / x^2 */
#define TN_EXP_POLYNOMIAL_(x) TN_TERMS_10_(x, 0x1.0000000000001p-1, 0x1.5555555555555p-3, \
    0x1.5555555553d4fp-5, 0x1.1111111110af4p-7, 0x1.6c16c178939bdp-10, 0x1.a01a01a716351p-13, \
    0x1.a019b8ef0886ep-16, 0x1.71de0fd1fb318p-19, 0x1.2891a9328c601p-22, 0x1.af343ca32b52ep-26)
/* 2 (atanh(s) - s) / s^3 at x = s^2 */
#define TN_LOG_POLYNOMIAL_(x) TN_TERMS_7_(x, 0x1.5555555555558p-1, 0x1.99999999952d8p-2, \
    0x1.2492492df26cep-2, 0x1.c71c62e40b94ep-3, 0x1.7462b5152e8a6p-3, 0x1.39fe52a20dc69p-3, \
    0x1.2b58f4c8d5f63p-3)
/* 2 (atanh(s) - s - s^3 / 3) / s^5 at x = s^2 */
#define TN_POW_POLYNOMIAL_(x) TN_TERMS_8_(x, 0x1.999999999999ap-2, 0x1.2492492492521p-2, \
    0x1.c71c71c6eaa18p-3, 0x1.745d177a95904p-3, 0x1.3b1395d249ed7p-3, 0x1.1118c7da4e209p-3, \
    0x1.df7ccb122450bp-4, 0x1.e02e59475f3c5p-4)
/* (2^x - 1) / x, for the pow of floats */
#define TN_SHORT_EXP_POLYNOMIAL_(x) TN_TERMS_7_(x, 0x1.62e42fefa3debp-1, 0x1.ebfbe04600526p-3, \
    0x1.c6b08d86c2e15p-5, 0x1.3b2a1b61ff819p-7, 0x1.5d87a120dc868p-10, 0x1.44400f1bd6962p-13, \
    0x1.00a38d1373fc6p-16)
/* 2 atanh(s) / (s log(2)) at x = s^2, for the pow of floats */
#define TN_SHORT_LOG_POLYNOMIAL_(x) TN_TERMS_5_(x, 0x1.71547652bed2p+1, 0x1.ec709d13af6cep-1, \
    0x1.27777f53b91d4p-1, 0x1.a58dc808b5a9bp-2, 0x1.5ce421557bb1fp-2)
/* (sin(r) - r) / r^3 at x = r^2 */
#define TN_SIN_POLYNOMIAL_(x) TN_TERMS_6_(x, -0x1.5555555555554p-3, 0x1.1111111110a9dp-7, \
    -0x1.a01a019e43442p-13, 0x1.71de374494dfep-19, -0x1.ae5fb72fd005ap-26, 0x1.5ded7634bacb2p-33)
/* (cos(r) - 1 + r^2 / 2) / r^4 at x = r^2 */
#define TN_COS_POLYNOMIAL_(x) TN_TERMS_6_(x, 0x1.5555555555555p-5, -0x1.6c16c16c168dcp-10, \
    0x1.a01a019f2e74fp-16, -0x1.27e4f9eed5802p-22, 0x1.1eeb3ef5846aap-29, -0x1.905ff8538dfd9p-37)
/* (asin(s) - s) / s^3 at x = s^2 */
#define TN_ASIN_POLYNOMIAL_(x) TN_TERMS_13_(x, 0x1.5555555555556p-3, 0x1.3333333332ecap-4, \
    0x1.6db6db6e31f13p-5, 0x1.f1c71c1db0623p-6, 0x1.6e8bb1c8209a2p-6, 0x1.1c4d35cf95421p-6, \
    0x1.c9cf07674736ap-7, 0x1.782651caa6547p-7, 0x1.52420b04b37bep-7, 0x1.65a9c4dfcf8b2p-8, \
    0x1.1d189408314eep-6, -0x1.e6aaa8a0a04ccp-7, 0x1.d72b2bc8155f8p-6)
/* (atan(t) - t) / t^3 at x = t^2 */
#define TN_ATAN_POLYNOMIAL_(x) TN_TERMS_13_(x, -0x1.5555555555555p-2, 0x1.99999999998e1p-3, \
    -0x1.2492492488296p-3, 0x1.c71c71c01b24cp-4, -0x1.745d16026efd7p-4, 0x1.3b138e6372dcap-4, \
    -0x1.110ea50256abfp-4, 0x1.e1a7b2562efc5p-5, -0x1.ad44da04adea3p-5, 0x1.7b20b751c966ap-5, \
    -0x1.37d750492dd9bp-5, 0x1.99b4e0c058248p-6, -0x1.2dfbaab9786efp-7)
/* cbrt(1 + x) */
#define TN_CBRT_POLYNOMIAL_(x) TN_TERMS_8_(x, 0x1.00000013b3253p+0, 0x1.5555796dbfa71p-2, \
    -0x1.c71e5577bff0fp-4, 0x1.f9503043c397fp-5, -0x1.501e551c79eadp-5, 0x1.fce8b37d7b6dcp-6, \
    -0x1.ab270f0066bd7p-6, 0x1.ef7ae058de5b6p-7)
/* erf(a) / a at x = a^2 */
#define TN_ERF_POLYNOMIAL_(x) TN_TERMS_12_(x, 0x1.20dd750429b6dp+0, -0x1.812746b0379c1p-2, \
    0x1.ce2f21a040f66p-4, -0x1.b82ce31203772p-6, 0x1.565bccfa44156p-8, -0x1.c02db0665e53dp-11, \
    0x1.f9a2be4f731a1p-14, -0x1.f4ca838adb73bp-17, 0x1.b981d78881a5dp-20, -0x1.5c131500d3f88p-23, \
    0x1.d76af6ca49787p-27, -0x1.ac9585a44fe29p-31)
/* erfc(a) exp(a^2) (a + 4) at x = (a - 4) / (a + 4) */
#define TN_ERFC_POLYNOMIAL_(x) TN_TERMS_22_(x, 0x1.18932bf08e154p+0, -0x1.f3fe31ecb49bfp-1, \
    0x1.8be202d26c74fp-1, -0x1.14eacb1ad0321p-1, 0x1.52cac2370e2dep-2, -0x1.645fd8a4be66fp-3, \
    0x1.38dbd2c980e0cp-4, -0x1.b00c052a35502p-6, 0x1.908f46bb15c1fp-8, -0x1.269b5895f1cp-12, \
    -0x1.dd281d2bb9a0fp-12, 0x1.72ce035d9c7cap-13, -0x1.e833041dc3d68p-19, -0x1.3c7ae654d277ep-16, \
    0x1.3b5cb52fcf7bep-18, 0x1.803e3fd4b9a47p-20, -0x1.c98952bcd3249p-21, -0x1.7443ce2813566p-24, \
    0x1.118ede3a3284dp-23, 0x1.61c811f5a5533p-27, -0x1.000c573bd01c7p-26, -0x1.bb889b00479fp-29)
/* 2 / pi, for huge angles */
#define TN_QUARTER_TURNS_ 0x0p+0, 0x1.45f306dc9c884p-52, -0x1.5ac07b1505c14p-104, \
    -0x1.96447e493ad4dp-156, 0x1.45f306dcp-20, 0x1.391054a7f09d8p-53, -0x1.05c1596447e48p-104, \
    -0x1.3ad4cd8778df8p-156, -0x1.9f246c6efab58p-1, -0x1.ec541705659p-58, -0x1.1f924eb53362p-106, \
    0x1.0e4107f9458ebp-157, 0x1.054a7f09d5f48p-1, -0x1.596447e493acp-56, -0x1.4cd8778df7c04p-104, \
    0x1.458eaf7aef158p-157, 0x1.d5f47d4d377p-1, 0x1.b6c52b3278874p-52, -0x1.f7c035d38a844p-104, \
    0x1.778ac36e48dc7p-156, -0x1.6447e493ad4ccp+0, -0x1.8778df7c035d4p-52, 0x1.d5ef5de2b0dcp-106, \
    -0x1.b7238b7b645a4p-156, 0x1.4acc9e21c821p-2, -0x1.ae9c5421444p-59, 0x1.586dc91b8e908p-105, \
    0x1.374b801924bbbp-157, 0x1.c820ff28b1d6p-2, -0x1.0a21d4f246ddp-54, 0x1.c74849ba5c00cp-104, \
    0x1.24bba82746487p-157, -0x1.d38a84288753cp+0, -0x1.236e4716f6c88p-53, \
    -0x1.a3ff36da22becp-104, -0x1.736f180f10a72p-158, -0x1.0ea79236e4718p-1, \
    0x1.09374b8019248p-53, 0x1.dd413a32439fcp-104, 0x1.deb1cb129a73fp-159, 0x1.1b8e909374b8p-1, \
    0x1.924bba827468p-57, -0x1.bc603c429c69cp-104, -0x1.acb1822efb941p-156, 0x1.ba5c00c925dd4p+0, \
    0x1.3a32439fc3bcp-56, 0x1.63962534e7ddp-104, 0x1.046bea5d76891p-156, 0x1.25dd413a32438p+0, \
    0x1.fc3bd63962534p-52, 0x1.cfba208d7d4b8p-105, 0x1.768909d338e05p-156, -0x1.cdbc603c429c8p+0, \
    0x1.62534e7dd1048p-52, -0x1.415a28976f62cp-104, -0x1.8e3f652e8207p-157, -0x1.0a71a76b2c61p-2, \
    0x1.d1046bea5d768p-52, 0x1.213a671c09adp-105, 0x1.7df904e64758ep-157, 0x1.34e7dd1046becp+0, \
    -0x1.a28976f62cc7p-52, -0x1.fb29741037d8cp-104, -0x1.b8a719f2b3183p-157, 0x1.1afa975da242p-2, \
    0x1.d338e04d68bfp-52, -0x1.bec66e29c67cp-107, -0x1.598c16c6f740fp-156, -0x1.2edec598e3f68p-1, \
    0x1.68befc827323cp-52, -0x1.38cf9598c16c8p-104, 0x1.08bf177bf2507p-156, -0x1.c7eca5d040dfp-2, \
    -0x1.8cdc538cf9598p-52, -0x1.82d8dee81d108p-105, -0x1.b5f13801da001p-161, \
    -0x1.037d8cdc538cp-4, -0x1.f2b3182d8dee8p-53, -0x1.d1081b5f138p-109, -0x1.da00087e99fcp-161, \
    -0x1.c538cf9598c18p+0, 0x1.3908bf177bf24p-52, 0x1.0763ff12fffbcp-104, 0x1.6603fbcbc462dp-161, \
    -0x1.98c16c6f740e8p+0, -0x1.081b5f13801d8p-53, -0x1.00043f4cfe02p-104, \
    -0x1.a1dce94beb25cp-156, 0x1.17e2ef7e4a0fp-1, -0x1.c00ed00043f4cp-52, -0x1.fc04343b9d298p-105, \
    0x1.4da3eda6cfd9ep-160, -0x1.b5f13801dap-1, -0x1.0fd33f808687p-54, -0x1.ce94beb25c124p-104, \
    -0x1.930261b069ec9p-156, -0x1.da00087e99fcp-1, -0x1.0d0ee74a5f5ap-55, 0x1.a3eda6cfd9e5p-104, \
    -0x1.a7b24585ce04dp-158, 0x1.6603fbcbc463p-1, -0x1.4beb25c12593p-52, -0x1.30d834f648bp-107, \
    -0x1.738132c3402bap-156, 0x1.e2316b414da4p+0, -0x1.25930261b06ap-52, 0x1.36e9e8c7ecd3cp-104, \
    0x1.7fa8b5d49eeb2p-157, 0x1.4da3eda6cfdap+0, -0x1.b069ec9161738p-52, -0x1.32c3402ba514p-108, \
    -0x1.b08a7028341d1p-156, -0x1.30261b069ec9p+0, -0x1.61738132c3404p-52, 0x1.45aea4f758fd8p-104, \
    -0x1.a0e84c2f8c608p-159, 0x1.6136e9e8c7eccp+0, 0x1.3cbfd45aea4f8p-52, -0x1.4e050683a1308p-105, \
    -0x1.f18c10eb5ada3p-156, 0x1.8fd9a797fa8b8p-1, -0x1.15b08a702834p-52, -0x1.d0985f18c10ecp-104, \
    0x1.4a4ba9afed7ecp-157, -0x1.5d28ad84538p-7, -0x1.41a0e84c2f8cp-55, -0x1.821d6b5b4565p-105, \
    -0x1.2813b81ca8bdfp-161

#endif
/* clang-format on */
