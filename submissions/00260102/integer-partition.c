#include <stdio.h>
int f[205][10];
int main()
{
    int n,k,i,j;
    scanf("%d%d",&n,&k);
    f[0][0]=1;
    for(i=1;i<=n;i++)
        for(j=1;j<=k&&j<=i;j++)
            f[i][j]=f[i-1][j-1]+f[i-j][j];
    printf("%d\n",f[n][k]);
    return 0;
}
