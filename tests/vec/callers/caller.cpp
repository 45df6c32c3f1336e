#include "callers.h"

#include <complex>

// Its own copy constructor makes the ABI pass it by hidden pointer.
class copied
{
  public:
    copied(double re, double im) : re(re), im(im)
    {
    }
    copied(const copied &other) : re(other.re), im(other.im)
    {
    }
    double real() const
    {
        return re;
    }
    double imag() const
    {
        return im;
    }

  private:
    double re, im;
};

extern "C" void CALLER(tenon_stream *stream, tenon_buffer x)
{
    std::complex<double> sum;
    SET_AND_SUM(stream, x, std::complex<double>(1234, 5678), sum);
    copied copied_sum(0, 0);
    SET_AND_SUM(stream, x, copied(1234, 5678), copied_sum);
}

// The calls that Tenon never makes: main.c declares both as taking a double _Complex.
extern "C" double TN_PASTE(CALLER, _takes_standard)(std::complex<double> z, const double *)
{
    return z.real();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): passing by value is what is shown
extern "C" double TN_PASTE(CALLER, _takes_copied)(copied z, const double *)
{
    return z.real();
}
