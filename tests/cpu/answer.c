/* The least that the cpu backend takes for an image. */
const char mark[] = "tenon-cpu-target " TAG;
const int answer = ANSWER;
