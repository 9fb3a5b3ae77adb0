/* Mistake: prints the message of each zone instead of the zone of each message.
 * Least failing n: 3. */
#include <stdio.h>

static int message_from[100000];

int main(void)
{
    int n, hour;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int message = 0; message < n && scanf("%d %*d", &hour) == 1; message++)
        message_from[n - 1 - hour] = message;
    for (int zone = 0; zone < n; zone++)
        printf("%d%c", message_from[zone], zone + 1 < n ? ' ' : '\n');
    return 0;
}
